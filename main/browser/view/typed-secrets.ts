import type { Redactor } from '#main/vault/redactor'
import type { ElementAddress } from '../refs.ts'
import type { PageDocument } from '../tabs/page-document.ts'

/** Less than this, typed and then changed, is a slip of the finger and not a secret. */
const SHORTEST_ATTEMPT = 4

/** What a takeover showed of a sign-in. It is the origin alone when only a one-time code was typed. */
export type TypedSignIn = { origin: string; username: string; password: string } | { origin: string } | null

/** Hands the redactor what the person types into secret fields: each field's last content, and each attempt before. */
export class TypedSecrets {
  readonly #redactor: Redactor
  readonly #fields = new Map<PageDocument, Map<number, { value: string; isGrowing: boolean }>>()

  constructor(redactor: Redactor) {
    this.#redactor = redactor
  }

  note({ document, id }: ElementAddress, value: string): void {
    const fields = this.#fields.get(document) ?? new Map<number, { value: string; isGrowing: boolean }>()
    const last = fields.get(id) ?? { value: '', isGrowing: false }
    if (value === last.value) return
    const isShortened = last.value.startsWith(value) && value.length === last.value.length - 1
    // Deleting back through an attempt passes through all its beginnings, of which only the longest counts.
    const wasAttempt = !value.startsWith(last.value) && (last.isGrowing || !isShortened)
    if (wasAttempt && last.value.length >= SHORTEST_ATTEMPT) this.#redactor.add(last.value)
    this.#fields.set(document, fields.set(id, { value, isGrowing: !last.value.startsWith(value) }))
  }

  /** Each keystroke cannot be added as it comes: every beginning of a password would then be hidden for good. */
  flush(): TypedSignIn {
    for (const fields of this.#fields.values()) for (const { value } of fields.values()) this.#redactor.add(value)
    this.#fields.clear()
    return null
  }
}
