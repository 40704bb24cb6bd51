import type { Route } from '#shared/model/route'
import { needsYou, type RunSummary } from '#shared/model/runs'
import { formatTime } from '#shared/model/schedules'
import { concernsOf } from '#shared/model/trigger-concerns'
import { isActive, type Trigger } from '#shared/model/triggers'
import { amount } from '#shared/text/format'

const MOST_RUNS_LISTED = 5
const LONGEST_NAME = 40
const UNATTENDED: Route = { screen: 'unattended' }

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

/** A run that waits has its line among `waitingLines`. */
export function troubleLines(triggers: Trigger[]): TrayLine[] {
  return triggers
    .filter((trigger) => concernsOf(trigger).some(({ kind }) => kind !== 'waiting'))
    .slice(0, MOST_RUNS_LISTED)
    .map(({ routineName }) => ({ label: `Has a problem: ${named(routineName)}`, route: UNATTENDED }))
}

/** The next time, and what else is waited for. */
export function comingLines(triggers: Trigger[]): TrayLine[] {
  const able = triggers.filter((trigger) => isActive(trigger) && (trigger.start.kind === 'time' || !trigger.problem))
  const [next] = able
    .flatMap((trigger) => trigger.next.slice(0, 1).map((at) => ({ ...trigger, at })))
    .sort((a, b) => a.at.localeCompare(b.at))
  const [folders = 0, addresses = 0] = ['folder', 'address'].map(
    (kind) => able.filter(({ start }) => start.kind === kind).length,
  )
  const labels = [
    next && `Next: ${named(next.routineName)}, ${formatTime(next.at, next.timeZone)}`,
    folders > 0 && `Watching ${amount(folders, 'folder')}`,
    addresses > 0 && `Taking calls for ${amount(addresses, 'routine')}`,
  ].filter((label) => typeof label === 'string')
  return (labels.length > 0 ? labels : ['Nothing starts by itself']).map((label) => ({ label, route: UNATTENDED }))
}
