import { readParameter } from '#main/routines/inputs/parameters'
import type { Parameter } from '#shared/model/routines'
import type { Schedule } from '#shared/model/schedules'
import { findNamed } from '#shared/text/names'

/** Why a schedule's values do not fit these inputs, if they do not. */
export function problemOfValues(
  parameters: Parameter[],
  { values, timeZone }: Pick<Schedule, 'values' | 'timeZone'>,
): string | undefined {
  const lost = Object.keys(values).find((name) => !findNamed(parameters, name))
  if (lost !== undefined) return `It gives a value to “${lost}”, and the routine has no such input.`
  for (const parameter of parameters) {
    const reading = readParameter(parameter, values, { now: new Date(), timeZone })
    if ('problem' in reading) return `The input “${parameter.name}”: ${reading.problem}`
  }
  return undefined
}
