import { addDays } from 'date-fns/addDays'
import { isValid } from 'date-fns/isValid'
import { parseISO } from 'date-fns/parseISO'
import { startOfDay } from 'date-fns/startOfDay'
import { create } from 'zustand'
import type { InputOf } from '#shared/commands'
import type { RunSearch } from '#shared/model/history'

export const STATUS_FILTERS = {
  any: { label: 'Any status', statuses: undefined },
  live: { label: 'Not finished', statuses: ['queued', 'running', 'waiting'] },
  succeeded: { label: 'Done', statuses: ['succeeded'], verdict: 'done' },
  unconfirmed: { label: 'Unconfirmed', statuses: ['succeeded'], verdict: 'unconfirmed' },
  failed: { label: 'Failed', statuses: ['failed'] },
  stopped: { label: 'Stopped', statuses: ['stopped'] },
  interrupted: { label: 'Interrupted', statuses: ['interrupted'] },
} satisfies Record<string, { label: string } & Pick<RunSearch, 'statuses' | 'verdict'>>

export interface Filters {
  words: string
  status: keyof typeof STATUS_FILTERS
  /** The first and the last day, as a date field gives them. An empty one sets no limit. */
  days: [first: string, last: string]
  /** Whether the days are typed, and not chosen from the list. */
  typesDays: boolean
  /** Empty for any. */
  routineId: string
  hasDownloads: boolean
}

export const NO_FILTERS: Filters = {
  words: '',
  status: 'any',
  days: ['', ''],
  typesDays: false,
  routineId: '',
  hasDownloads: false,
}

/** They outlast the screen, so that a look at one run leads back to the same page of the same list. */
export const useFilters = create<{ filters: Filters; from: number }>(() => ({ filters: NO_FILTERS, from: 0 }))

export function setFilters(change: Partial<Filters>): void {
  useFilters.setState(({ filters }) => ({ filters: { ...filters, ...change }, from: 0 }))
}

/** Days begin at midnight in this computer's time zone. */
function midnight(day: string, daysLater = 0): number | undefined {
  const date = parseISO(day)
  return isValid(date) ? startOfDay(addDays(date, daysLater)).getTime() : undefined
}

export function searchOf({ words, status, days, routineId, hasDownloads }: Filters): InputOf<'history.search'> {
  const [first, last] = days.every(Boolean) ? days.toSorted() : days
  const { label: _label, ...wanted } = STATUS_FILTERS[status]
  return {
    words,
    ...wanted,
    since: midnight(first ?? ''),
    before: midnight(last ?? '', 1),
    routineId: routineId || undefined,
    hasDownloads,
  }
}
