/** What an agent keeps beside its history. It is a fold over the journal, and so outlives a crash. */

import type { Row } from '#shared/model/results'
import type { RunEvent, RunHappening } from '#shared/model/runs/events'

export const NOTES_CHARACTERS = 2500

export interface Notebook {
  plan: string[]
  /** The number of the item that it is on, from 1. */
  at: number
  notes: string[]
  rows: Row[]
}

/** What a decision writes into the notebook. */
export interface NotebookEntries {
  plan?: string[]
  at?: number
  note?: string
  replacesNotes?: true
  rows?: Row[]
}

export const EMPTY_NOTEBOOK: Notebook = { plan: [], at: 1, notes: [], rows: [] }

function newestThatFit(notes: string[]): string[] {
  let left = NOTES_CHARACTERS
  return notes.slice(Math.min(notes.length - 1, notes.findLastIndex((note) => (left -= note.length) < 0) + 1))
}

function withEvent(notebook: Notebook, event: RunEvent): Notebook {
  switch (event.type) {
    case 'plan':
      return { ...notebook, plan: event.items, at: event.current }
    case 'note':
      return { ...notebook, notes: newestThatFit([...(event.replaces ? [] : notebook.notes), event.text]) }
    case 'collected':
      return { ...notebook, rows: [...notebook.rows, ...event.rows] }
    case 'follow_up':
      return { ...EMPTY_NOTEBOOK, notes: notebook.notes }
    default:
      return notebook
  }
}

export const notebookOf = (events: RunEvent[]): Notebook => events.reduce(withEvent, EMPTY_NOTEBOOK)

export function progressOf({ plan, at }: Notebook): number | undefined {
  return plan.length > 0 ? Math.round((100 * (at - 1)) / plan.length) : undefined
}

/** What a decision adds to the notebook. A row that was given on an earlier page is not taken again. */
export function happeningsOf(entries: NotebookEntries, notebook: Notebook): RunHappening[] {
  const { plan: items = notebook.plan, note, replacesNotes, rows: given = [] } = entries
  const isSamePlan = JSON.stringify(items) === JSON.stringify(notebook.plan)
  const current = Math.max(1, Math.min(items.length, entries.at ?? (isSamePlan ? notebook.at : 1)))
  const known = new Set(given.length > 0 ? notebook.rows.map((row) => JSON.stringify(row)) : [])
  const rows = given.filter((row) => !known.has(JSON.stringify(row)))
  const happenings: (RunHappening | false)[] = [
    (!isSamePlan || current !== notebook.at) && { type: 'plan', items, current },
    note !== undefined &&
      (replacesNotes === true || !notebook.notes.includes(note)) && {
        type: 'note',
        text: note,
        replaces: replacesNotes,
      },
    rows.length > 0 && { type: 'collected', rows },
  ]
  return happenings.filter((happening) => happening !== false)
}
