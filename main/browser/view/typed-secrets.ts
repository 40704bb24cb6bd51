import { siteOf } from '#main/accounts/sites'
import { SHORTEST } from '#main/secrets/matching/spellings'
import type { Redactor } from '#main/secrets/redactor'
import type { PageDocument } from '../tabs/page-document.ts'
import type { PageSignal } from '../tabs/page-signal.ts'

/** Text shorter than this that is typed and then changed is a typo, and not a secret. */
const SHORTEST_ATTEMPT = 4

/** The sign-in that the person typed during a takeover. It has only the origin if only a one-time code was typed. */
export type TypedSignIn = { origin: string; username: string; password: string } | { origin: string } | null

type SignalOf<Kind> = Extract<PageSignal, { kind: Kind }>

/** A sandboxed frame, or a page of the browser's own, has no origin that a sign-in could be kept for. */
const isSite = (origin: string): boolean => /^https?:\/\//.test(origin)

/** Hands the redactor what the person types into secret fields: each field's last content, and each attempt before. */
export class TypedSecrets {
  readonly #redactor: Redactor
  readonly #fields = new Map<PageDocument, Map<number, { value: string; isGrowing: boolean }>>()
  #username: SignalOf<'username'> | undefined
  #withPassword: TypedSignIn = null
  #withCode: TypedSignIn = null

  constructor(redactor: Redactor) {
    this.#redactor = redactor
  }

  note(document: PageDocument, { id, value, signIn }: SignalOf<'secret'>): void {
    if (signIn && isSite(signIn.origin)) this.#noteSignIn(signIn, value)
    const fields = this.#fields.get(document) ?? new Map<number, { value: string; isGrowing: boolean }>()
    const last = fields.get(id) ?? { value: '', isGrowing: false }
    if (value === last.value) return
    if (value === null) fields.delete(id)
    else {
      const isShortened = last.value.startsWith(value) && value.length === last.value.length - 1
      // Deleting back through an attempt passes through all its beginnings, of which only the longest counts.
      const wasAttempt = !value.startsWith(last.value) && (last.isGrowing || !isShortened)
      if (wasAttempt && last.value.length >= SHORTEST_ATTEMPT) this.#redactor.add(last.value)
      this.#fields.set(document, fields.set(id, { value, isGrowing: !last.value.startsWith(value) }))
    }
    // The values are hidden at once, since a download's name or a log line may quote them before the hand-back.
    const drafts = this.#values().filter(({ length }) => length >= SHORTEST)
    this.#redactor.setDrafts(this, drafts)
  }

  /**
   * Notes a username from either driver, since the agent may do the first step of a sign-in and the person the second.
   */
  noteUsername(signal: SignalOf<'username'>): void {
    if (isSite(signal.origin)) this.#username = signal
  }

  /**
   * Adds the final values to the redactor. Adding one at each keystroke would hide every prefix of a password for good.
   */
  flush(): TypedSignIn {
    for (const value of this.#values()) this.#redactor.add(value)
    this.#redactor.setDrafts(this, [])
    const signIn = this.#withPassword ?? this.#withCode
    this.#fields.clear()
    this.#withPassword = this.#withCode = null
    return signIn
  }

  #values(): string[] {
    return [...this.#fields.values()].flatMap((fields) => Array.from(fields.values(), ({ value }) => value))
  }

  #noteSignIn({ origin, username, password }: NonNullable<SignalOf<'secret'>['signIn']>, value: string | null): void {
    const earlier = this.#username && siteOf(this.#username.origin) === siteOf(origin) ? this.#username.username : ''
    if (password === undefined) this.#withCode = value ? { origin } : null
    else this.#withPassword = password ? { origin, username: username ?? earlier, password } : null
  }
}
