/** Whether a trigger still fits its routine, its account and its environment. */

import { accountsOf } from '#main/routines/accounts'
import { readParameter } from '#main/routines/inputs/parameters'
import { valueNamed } from '#main/routines/templates'
import { messageOf } from '#shared/errors'
import { renamed, type Renames } from '#shared/model/dependents'
import type { Parameter } from '#shared/model/routines'
import type { Start, Trigger } from '#shared/model/triggers'
import { findNamed } from '#shared/text/names'
import type { TriggerServices } from './services.ts'
import type { StoredTrigger } from './stored.ts'

type Inputs = Pick<Trigger, 'start' | 'values' | 'timeZone'>

/** Whether a file, a row or a caller may bring the input's value. */
export function comesWithStart(parameter: Parameter, { start, values }: Inputs): boolean {
  if (start.kind === 'folder' && start.input !== null) return findNamed([parameter], start.input) !== undefined
  if (start.kind === 'time' || valueNamed(values, parameter.name) !== undefined) return false
  // A caller must not be able to name a file of this computer.
  return start.kind === 'folder' || parameter.type !== 'file'
}

export function withRenamedInputs(start: Start, renames: Renames): Start {
  if (start.kind !== 'folder') return start
  const { input, reading } = start
  const [follower = null] = input === null ? [] : Object.keys(renamed({ [input]: '' }, renames))
  const [columns, dateOrders] = [renamed(reading.columns, renames), renamed(reading.dateOrders, renames)]
  return { ...start, input: follower, reading: { ...reading, columns, dateOrders } }
}

/** Why its values do not fit these inputs, if they do not. */
export function problemOfInputs(parameters: Parameter[], trigger: Inputs): string | undefined {
  const { start, values, timeZone } = trigger
  const lost = Object.keys(values).find((name) => !findNamed(parameters, name))
  if (lost !== undefined) return `It gives a value to “${lost}”, and the routine has no such input.`
  if (start.kind === 'folder' && start.input === null && parameters.length === 0)
    return 'The routine has no inputs, so it can take neither a file nor its rows.'
  if (start.kind === 'folder' && start.input !== null) {
    if (findNamed(parameters, start.input)?.type !== 'file')
      return `It gives the file to “${start.input}”, and the routine has no input of that name that takes a file.`
    if (valueNamed(values, start.input) !== undefined) return `“${start.input}” gets the file, and so takes no value.`
  }
  for (const parameter of parameters.filter((each) => !comesWithStart(each, trigger))) {
    const reading = readParameter(parameter, values, { now: new Date(), timeZone })
    if ('problem' in reading) return `The input “${parameter.name}”: ${reading.problem}`
  }
  return undefined
}

export async function problemOf(trigger: StoredTrigger, services: TriggerServices): Promise<string | undefined> {
  const { library, environments, vault } = services
  try {
    const { procedure } = await library.get(trigger.routineId)
    environments.locate(procedure, trigger)
    const { wanted, mentioned } = accountsOf(procedure)
    const named = [
      trigger.login,
      ...(trigger.fleet?.credentials ?? []),
      ...wanted.map(({ name }) => name),
      ...mentioned,
    ]
    // An account that never existed is made by the first run that signs in.
    const gone = named.find((name) => name && !vault.accounts.find(name) && vault.accounts.removalOf(name))
    return gone ? `Its account “${gone}” has been removed.` : problemOfInputs(procedure.parameters, trigger)
  } catch (error) {
    return messageOf(error)
  }
}
