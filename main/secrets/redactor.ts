import { REDACTED } from '#shared/secrets'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import { mapText } from './matching/own-records.ts'
import { readingsOf, type Span } from './matching/readings.ts'
import { type Match, SpellingIndex } from './matching/spelling-index.ts'
import { echoesOf, SHORTEST, spellingsOf } from './matching/spellings.ts'
import { FIELDS } from './placeholders.ts'

/** Matches only a well-formed placeholder, whose name can hold little else than an account's. */
const PLACEHOLDER = new RegExp(String.raw`\{\{secret:[\p{L}\p{M}\p{N}._@ -]{1,64}\.(?:${FIELDS.join('|')})\}\}`, 'gu')
const LONGEST_WORD = 64

interface Hidden extends Span {
  shownAs: string
}

/** Takes in the rest of a word that begins as a secret does. Left there, it would show how much of a guess was right. */
function widened({ start, end, shownAs = REDACTED, isWhole, base64 }: Match, text: string): Hidden {
  const rest = isWhole && !base64 ? '' : (/^[a-z\d]*/i.exec(text.slice(end, end + LONGEST_WORD))?.[0] ?? '')
  const takesFirst = base64?.sharesFirst && /[\w+/-]/.test(text.charAt(start - 1))
  return { start: takesFirst ? start - 1 : start, end: end + rest.length, shownAs }
}

/** Hiding one secret must not leave the rest of another that overlaps it. */
function merged(spans: Hidden[]): Hidden[] {
  const result: Hidden[] = []
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1)
    if (!last || span.start >= last.end) result.push(span)
    else if (span.end > last.end)
      Object.assign(last, { end: span.end }, span.shownAs === REDACTED && { shownAs: REDACTED })
  }
  return result
}

/** Knows the secrets seen so far, in memory only, and hides them in whatever leaves the engine. */
export class Redactor {
  readonly #parent: Redactor | undefined
  readonly #index = new SpellingIndex()
  readonly #known = new Set<string>()
  readonly #standIns: Set<string>
  readonly #drafts = new Map<object, SpellingIndex>()
  readonly #listeners = new Set<(secret: string) => void>()
  readonly #hidesKeysInAddresses: boolean

  /**
   * With a parent, it hides the parent's secrets too, and keeps its own to itself. `hidesKeysInAddresses` goes by looks,
   * and so is not for what a client may edit and send back, such as the settings.
   */
  constructor(parent?: Redactor, { hidesKeysInAddresses = false } = {}) {
    this.#parent = parent
    this.#hidesKeysInAddresses = hidesKeysInAddresses || (parent !== undefined && parent.#hidesKeysInAddresses)
    this.#standIns = parent ? parent.#standIns : new Set([REDACTED])
  }

  /** The engine-wide redactor. What is added to it is hidden everywhere. */
  get root(): Redactor {
    return this.#parent?.root ?? this
  }

  get isEmpty(): boolean {
    return this.#indexes.length === 0
  }

  /** The secrets that were added to this redactor itself, without those of its parent. */
  get secrets(): string[] {
    return [...this.#known].flatMap((each) => (each.startsWith(REDACTED) ? each.slice(REDACTED.length + 1) : []))
  }

  /** With `shownAs`, that text replaces the secret, and only its whole value is hidden. */
  add(
    secret: string,
    { shownAs, wholeOnly = shownAs !== undefined }: { shownAs?: string; wholeOnly?: boolean } = {},
  ): void {
    if (secret.length < SHORTEST || secret.replace(PLACEHOLDER, '') === '') return
    if (!this.#isNews(shownAs ?? REDACTED, secret)) return
    if (shownAs) this.#standIns.add(shownAs)
    this.#index.add(spellingsOf(secret, { wholeOnly }), shownAs)
    if (!shownAs) for (const listener of this.#listeners) listener(secret)
  }

  /** Hears of each secret that this one, or one above it, learns from now on. Returns the function that stops listening. */
  onSecret(listener: (secret: string) => void): () => void {
    const stopAbove = this.#parent?.onSecret(listener)
    this.#listeners.add(listener)
    return () => {
      this.#listeners.delete(listener)
      stopAbove?.()
    }
  }

  /** For what a page has repeated while it was typed. Even its beginnings that are ordinary words are hidden. */
  addEcho(typed: string): void {
    if (typed.length >= SHORTEST && this.#isNews('echo', typed)) this.#index.add(echoesOf(typed))
  }

  /** Hides secrets that are still being typed, until the same owner gives others in their place. */
  setDrafts(owner: object, secrets: string[]): void {
    const index = new SpellingIndex()
    for (const secret of secrets) index.add(spellingsOf(secret, { wholeOnly: false }))
    if (secrets.length > 0) this.#drafts.set(owner, index)
    else this.#drafts.delete(owner)
  }

  text(text: string): string {
    return this.pieces([text])[0] ?? ''
  }

  /** Like `text` for each of them, and hides a secret that runs from one into the next in all that hold part of it. */
  pieces(pieces: string[], separator = ''): string[] {
    if (this.#isIdle) return pieces
    const text = pieces.join(separator)
    const spans = this.#find(text)
    let [start, next] = [0, 0]
    return pieces.map((piece) => {
      const end = start + piece.length
      let [redacted, position] = ['', start]
      for (let span = spans[next]; piece && span && span.start < end; span = spans[++next]) {
        if (span.end <= start) continue
        redacted += text.slice(position, Math.max(position, span.start)) + span.shownAs
        position = Math.min(span.end, end)
        if (span.end > end) break
      }
      start = end + separator.length
      return redacted + text.slice(position, end)
    })
  }

  /** A copy of a JSON value with the secrets hidden in its strings. */
  json<Value>(value: Value): Value {
    return this.#isIdle ? value : (mapText(value, (text) => this.text(text)) as Value)
  }

  get #isIdle(): boolean {
    return this.isEmpty && !this.#hidesKeysInAddresses
  }

  get #indexes(): SpellingIndex[] {
    const own = this.#known.size > 0 ? [this.#index] : []
    return [...(this.#parent ? this.#parent.#indexes : []), ...own, ...this.#drafts.values()]
  }

  #isNews(kind: string, secret: string): boolean {
    const { size } = this.#known
    return this.#known.add(`${kind} ${secret}`).size > size
  }

  #find(text: string): Hidden[] {
    const keys = this.#hidesKeysInAddresses ? secretsInAddresses(text) : []
    const matches: Match[] = [
      ...(this.isEmpty ? [] : SpellingIndex.matches(this.#indexes, readingsOf(text))),
      ...keys.map(({ start, value }) => ({ start, end: start + value.length, shownAs: undefined, isWhole: true })),
    ]
    if (matches.length === 0) return []
    const owners = this.#ownWords(text)
    const isOurs = ({ start, end }: Span): boolean => owners[start] !== 0 && owners[start] === owners[end - 1]
    return merged(matches.filter((match) => !isOurs(match)).map((match) => widened(match, text)))
  }

  /** For each character, the number of the placeholder or stand-in that it is part of, or 0. */
  #ownWords(text: string): Uint32Array {
    const owners = new Uint32Array(text.length)
    let count = 0
    for (const word of this.#standIns)
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length))
        owners.fill(++count, at, at + word.length)
    for (const { index, 0: word } of text.matchAll(PLACEHOLDER)) owners.fill(++count, index, index + word.length)
    return owners
  }
}
