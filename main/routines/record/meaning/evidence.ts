import type { Move } from '#shared/model/recordings'
import type { Step } from '#shared/model/steps'
import { holdsWords } from '../../inputs/occurrences.ts'

export type ListRow = Record<string, string>

/** What is known of the one time that the chore was done, beyond its steps. */
export class Evidence {
  /** All that the operator wrote. */
  readonly said: string
  /** When it was done. */
  readonly at: Date
  readonly #moves: Map<string | undefined, Move>

  /** A step has the id of the move that it was made of. */
  constructor(moves: Move[], said: string, at = new Date()) {
    this.#moves = new Map(moves.map((move) => [move.id, move]))
    this.said = said
    this.at = at
  }

  moveOf(step: Step | undefined): Move | undefined {
    return step && this.#moves.get(step.id)
  }

  textReadBy(step: Step): string | undefined {
    const read = this.moveOf(step)?.read
    return typeof read === 'string' ? read : undefined
  }

  rowsReadBy(step: Step): ListRow[] | undefined {
    const read = this.moveOf(step)?.read
    return Array.isArray(read) ? read : undefined
  }

  /** Whether the operator wrote these words, which then need not have come from a page. */
  wasSaid(text: string): boolean {
    const plain = (each: string): string => each.replace(/\s+/g, ' ').trim().toLowerCase()
    return plain(text) !== '' && holdsWords(plain(this.said), plain(text))
  }
}
