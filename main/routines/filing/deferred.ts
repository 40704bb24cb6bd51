import type { TableCell } from '#main/spreadsheets/table'
import type { Memo } from '#shared/model/memory'
import type { Filed } from '#shared/model/runs/filing'

export type RoutineMemo = Memo & { routineId: string }
export type Cells = Record<string, TableCell>

/** All the rows that are to replace those of one sheet. `filed` is that of the last step which gave some. */
export interface Replacement {
  filed: Filed
  rows: Cells[]
}

const keyOf = ({ path, sheet = '' }: Pick<Filed, 'path' | 'sheet'>): string => `${path}\n${sheet}`.toLowerCase()

/**
 * What a run owes only once more of it has succeeded: the files that it replaces, and what it is to remember. Each walk over
 * the journal makes it anew, so a resumed run owes the same.
 */
export class Deferred {
  readonly #replacements = new Map<string, Replacement>()
  /** Those of the run, and then those of each item that it is at. */
  readonly #open: { memos: RoutineMemo[]; hasFailed?: true; hasHeld?: true }[] = [{ memos: [] }]
  readonly #due: RoutineMemo[] = []

  get replacements(): Replacement[] {
    return [...this.#replacements.values()]
  }

  replaces(target: Pick<Filed, 'path' | 'sheet'>): boolean {
    return this.#replacements.has(keyOf(target))
  }

  /** An item is not done before its rows are in their file. So `memos`, and those of the items around, wait for the run's end. */
  hold(filed: Filed, rows: Cells[], memos: RoutineMemo[]): void {
    for (const item of this.#open) item.hasHeld = true
    this.note(memos)
    const earlier = this.#replacements.get(keyOf(filed))?.rows ?? []
    this.#replacements.set(keyOf(filed), { filed, rows: earlier.concat(rows) })
  }

  /** They are due when the item at hand has been done, or outside a for each, the run. */
  note(memos: RoutineMemo[]): void {
    for (const memo of memos) this.#open.at(-1)?.memos.push(memo)
  }

  noteDue(memos: RoutineMemo[]): void {
    for (const memo of memos) this.#due.push(memo)
  }

  /** The operator has skipped a step that could not be done, so the items around it are not done either. */
  noteSkip(): void {
    for (const item of this.#open.slice(1)) item.hasFailed = true
  }

  beginItem(): void {
    this.#open.push({ memos: [] })
  }

  endItem(): void {
    const item = this.#open.pop()
    if (!item || item.hasFailed) return
    if (item.hasHeld) this.note(item.memos)
    else this.noteDue(item.memos)
  }

  takeDue(): RoutineMemo[] {
    return this.#due.splice(0)
  }

  /** For a run that has succeeded, and has replaced its files. */
  get all(): RoutineMemo[] {
    return [...this.#due, ...this.#open.flatMap(({ memos }) => memos)]
  }
}
