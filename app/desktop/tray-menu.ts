import type { Route } from '#shared/model/route'
import { needsYou, type RunSummary } from '#shared/model/runs'
import { formatTime, type Schedule } from '#shared/model/schedules'

const MOST_RUNS_LISTED = 5
const LONGEST_NAME = 40

/** A line of the tray's menu, and where it leads. */
export interface TrayLine {
  label: string
  route?: Route
}

function named(text: string): string {
  const name = text.replace(/\s+/g, ' ')
  // In a menu, one ampersand would underline the next letter.
  return (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name).replaceAll('&', '&&')
}

export function waitingLines(runs: RunSummary[]): TrayLine[] {
  return runs
    .filter(needsYou)
    .slice(0, MOST_RUNS_LISTED)
    .map(({ id, goal }) => ({ label: `Needs you: ${named(goal)}`, route: { screen: 'run', runId: id } }))
}

export function nextRunLine(schedules: Schedule[]): TrayLine {
  const [next] = schedules
    .flatMap((schedule) => schedule.next.slice(0, 1).map((at) => ({ ...schedule, at })))
    .sort((a, b) => a.at.localeCompare(b.at))
  if (!next) return { label: 'No run is scheduled' }
  const label = `Next: ${named(next.routineName)}, ${formatTime(next.at, next.timeZone)}`
  return { label, route: { screen: 'routine', routineId: next.routineId } }
}
