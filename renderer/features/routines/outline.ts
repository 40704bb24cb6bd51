import { matches } from '#renderer/ui/controls/search-box.tsx'
import { formatAmount, formatMoment, formatSite } from '#renderer/ui/format.ts'
import type { RoutineSummary } from '#shared/model/routines'
import { needsYou, type RunSummary } from '#shared/model/runs'
import type { Trigger } from '#shared/model/triggers'

export const outlineOf = ({ stepCount, url, version }: RoutineSummary): string =>
  `${formatAmount(stepCount, 'step')} on ${formatSite(url)} · version ${version}`

export function nextRunOf({ id }: RoutineSummary, triggers: Trigger[]): string | undefined {
  const times = triggers.flatMap(({ routineId, next }) => (routineId === id ? next.map(Date.parse) : []))
  return times.length > 0 ? `next run ${formatMoment(Math.min(...times))}` : undefined
}

export function troubleOf({ id }: RoutineSummary, runs: RunSummary[], triggers: Trigger[]): string | undefined {
  if (runs.some((run) => run.routineId === id && needsYou(run))) return 'Needs you'
  const hasFailed = triggers.some(({ routineId, last }) => routineId === id && last?.status === 'failed')
  return hasFailed ? 'Last unattended run failed' : undefined
}

export const searchRoutines = (routines: RoutineSummary[], search: string): RoutineSummary[] =>
  routines.filter(({ name, url, intent }) => matches(search, [name, url, intent]))
