import type { RoutineSummary } from '#shared/model/routines'
import { needsYou, type RunSummary } from '#shared/model/runs'
import type { Schedule } from '#shared/model/schedules'
import { formatAmount, formatMoment, formatSite } from '../ui/format.ts'
import { matches } from '../ui/search-box.tsx'

export const outlineOf = ({ stepCount, url, version }: RoutineSummary): string =>
  `${formatAmount(stepCount, 'step')} on ${formatSite(url)} · version ${version}`

export function nextRunOf({ id }: RoutineSummary, schedules: Schedule[]): string | undefined {
  const times = schedules.flatMap(({ routineId, next }) => (routineId === id ? next.map(Date.parse) : []))
  return times.length > 0 ? `next run ${formatMoment(Math.min(...times))}` : undefined
}

export function troubleOf({ id }: RoutineSummary, runs: RunSummary[], schedules: Schedule[]): string | undefined {
  if (runs.some((run) => run.routineId === id && needsYou(run))) return 'Needs you'
  const hasFailed = schedules.some(({ routineId, last }) => routineId === id && last?.status === 'failed')
  return hasFailed ? 'Last scheduled run failed' : undefined
}

export const searchRoutines = (routines: RoutineSummary[], search: string): RoutineSummary[] =>
  routines.filter(({ name, url, intent }) => matches(search, [name, url, intent]))

/** Where an approval that is remembered for a routine holds. */
export const forStepOf = ({ version, name }: { version: number; name: string }): string =>
  `for this step of version ${version} of “${name}”`
