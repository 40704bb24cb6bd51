import { createHash } from 'node:crypto'
import { lastKeyOf } from '#main/writes/fields'
import { isToken } from '#main/writes/names'
import type { Inspected } from '#main/writes/sorting'
import type { HeldWrite } from './write-sender.ts'

/** Identifies a request by its content, without the tokens that differ with each try. It is never stored. */
export function digestOfRequest({ outgoing: { method, url }, fields }: Inspected): string {
  const content = fields.filter(({ name }) => !isToken(lastKeyOf(name)))
  return createHash('sha256')
    .update(JSON.stringify([method, url.replace(/\?.*/s, ''), content]))
    .digest('base64')
}

/** Notices a page that sends again, by itself, a write that was rejected or is still held. Only a new action may do that. */
export class PageRetries {
  /** The kind of each rejected write, by its digest. */
  readonly #rejected = new Map<string, string>()
  /** The kinds that pages have been seen to send by themselves. */
  readonly #ownKinds = new Set<string>()

  noteRejected({ digest, inspected }: HeldWrite): void {
    this.#rejected.set(digest, JSON.stringify(inspected.kind))
  }

  noteSent({ digest }: HeldWrite): void {
    this.#rejected.delete(digest)
  }

  isRetry(inspected: Inspected, held: HeldWrite[]): boolean {
    const { sort, sender } = inspected
    if (sender.isTraced && sender.actedAt !== null) return false
    const [digest, kind] = [digestOfRequest(inspected), JSON.stringify(inspected.kind)]
    if (this.#rejected.has(digest)) return true
    if (sort !== 'own') return false
    if (held.some((each) => each.digest === digest)) return true
    // A try may carry a count or a time of its own.
    const stopped = [...this.#rejected.values(), ...held.map((each) => JSON.stringify(each.inspected.kind))]
    if (stopped.includes(kind) && !this.#ownKinds.has(kind)) return true
    this.#ownKinds.add(kind)
    return false
  }
}
