import { isKept } from '#renderer/features/inputs/value-control.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { isOver } from '#shared/model/runs'
import { formatTime } from '#shared/model/schedules'
import { isActive, type Trigger } from '#shared/model/triggers'

const DAY_MINUTES = 24 * 60

export function waitInWords(minutes: number): string {
  if (minutes % DAY_MINUTES === 0) return formatAmount(minutes / DAY_MINUTES, 'day')
  return minutes % 60 === 0 ? formatAmount(minutes / 60, 'hour') : formatAmount(minutes, 'minute')
}

export const isSpent = (trigger: Trigger): boolean => !trigger.isPaused && !isActive(trigger)

/** What sets it off, and with which values. */
export function outlineOf({ start, words, timeZone, values }: Trigger): string {
  const given = Object.entries(values).map(([name, value]) => `${name}: ${isKept(value) ? 'kept in the vault' : value}`)
  return [words, ...(start.kind === 'time' ? [timeZone] : []), ...given].join(' · ')
}

/** Its next time, or what it waits for. */
export function nextInWords({ start, isPaused, problem, next, timeZone, last, queued, arriving }: Trigger): string {
  const noun = start.kind === 'folder' ? 'file' : 'call'
  const held = queued > 0 ? `${formatAmount(queued, noun)}, once` : 'Nothing, until'
  if (isPaused) return `${held} you resume it`
  // A time is tried in spite of a problem, while files and calls are held back.
  if (start.kind === 'time') {
    if (!next[0]) return 'Nothing more: it was for one time only'
    return `${formatTime(next[0], timeZone)}${last && !isOver(last.status) ? ', if this run has ended by then' : ''}`
  }
  if (problem) return `${held} the problem is put right`
  if (queued > 0) return `${formatAmount(queued, noun)} ${queued === 1 ? 'waits its' : 'wait their'} turn`
  if (arriving[0]) return `${arriving[0]}, once it is fully written`
  return start.kind === 'folder' ? 'Waiting for a file' : 'Waiting for a call'
}
