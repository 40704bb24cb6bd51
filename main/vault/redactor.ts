const REDACTED = '[secret]'

/** One box of a code is no secret by itself, and hiding it would hide that digit everywhere. */
const SHORTEST = 3
/** A shorter secret is hidden only where it stands alone, or it would shred ordinary words. */
const SHORTEST_INSIDE_WORDS = 6

/** Fields of our own records that hold a keyword, an id or a picture, and never text from a page or a person. */
const STRUCTURAL_FIELDS = new Set(
  `approve automationEndpoint base64 button createdAt cursor direction errorKind id kind liveViewEndpoint onlyRunId phase provider ref runId
  status theme type version vision`.split(/\s+/),
)

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')

/** The ways in which a page is likely to repeat a secret: in text, in an address, in JSON and in markup. */
function spellings(secret: string): string[] {
  const base64 = Buffer.from(secret).toString('base64').replace(/=+$/, '')
  return [
    secret,
    secret.replace(/\s+/g, ' ').trim(),
    JSON.stringify(secret).slice(1, -1),
    secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
    ...(secret.length >= SHORTEST_INSIDE_WORDS ? [base64, Buffer.from(secret).toString('base64url')] : []),
  ].filter((spelling) => spelling.trim() !== '')
}

/** Encoders disagree on which characters to escape in an address, so each one may be there either way. */
function patternOf(spelling: string): string {
  const body = Array.from(spelling, (character) => {
    if (/[a-z\d]/i.test(character)) return character
    const escaped = Buffer.from(character).toString('hex').replace(/../g, '%$&')
    return `(?:${escapeRegExp(character)}|${escaped}${character === ' ' ? '|\\+' : ''})`
  }).join('')
  return spelling.length >= SHORTEST_INSIDE_WORDS ? body : `(?<![\\p{L}\\p{N}])${body}(?![\\p{L}\\p{N}])`
}

/** Knows the secrets seen so far, in memory only, and hides them in whatever leaves the engine. */
export class Redactor {
  readonly #parent: Redactor | undefined
  readonly #spellings = new Set<string>()
  readonly #standIns = new Map<string, string>()
  #pattern: RegExp | undefined

  /** With a parent, it hides the parent's secrets too, and keeps its own to itself. */
  constructor(parent?: Redactor) {
    this.#parent = parent
  }

  /** What is added to this one is hidden everywhere. */
  get root(): Redactor {
    return this.#parent?.root ?? this
  }

  get isEmpty(): boolean {
    return this.#spellings.size === 0 && (this.#parent?.isEmpty ?? true)
  }

  /** With `shownAs`, that stands in for it, and only its whole value is hidden. */
  add(secret: string, { shownAs }: { shownAs?: string } = {}): void {
    if (secret.length < SHORTEST) return
    if (shownAs) this.root.#standIns.set(secret.toLowerCase(), shownAs)
    for (const spelling of spellings(secret)) this.#spellings.add(spelling)
    this.#pattern = undefined
  }

  text(text: string): string {
    if (this.isEmpty) return text
    // All matches are found first: hiding one secret must not leave the rest of another that overlaps it.
    let redacted = ''
    let position = 0
    for (const [start, end] of this.#matches(text).sort(([a], [b]) => a - b)) {
      const standIn = this.root.#standIns.get(text.slice(start, end).toLowerCase()) ?? REDACTED
      if (start >= position) redacted += text.slice(position, start) + standIn
      position = Math.max(position, end)
    }
    return redacted + text.slice(position)
  }

  /** A copy of a JSON value with the secrets hidden in its strings. */
  json<Value>(value: Value): Value {
    return this.isEmpty ? value : (this.#copy(value) as Value)
  }

  #matches(text: string): [start: number, end: number][] {
    const inherited = this.#parent ? this.#parent.#matches(text) : []
    if (this.#spellings.size === 0) return inherited
    // Letter case is ignored because pages change it, in style sheets and in addresses.
    this.#pattern ??= new RegExp(
      [REDACTED, ...this.#spellings]
        .sort((a, b) => b.length - a.length)
        .map(patternOf)
        .join('|'),
      'giu',
    )
    const own = Array.from(text.matchAll(this.#pattern), ({ index, 0: match }): [number, number] => [
      index,
      index + match.length,
    ])
    return [...inherited, ...own]
  }

  #copy(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value)
    if (Array.isArray(value)) return value.map((item) => this.#copy(item))
    if (value === null || typeof value !== 'object') return value
    return Object.fromEntries(
      Object.entries(value).map(([field, item]) => [field, STRUCTURAL_FIELDS.has(field) ? item : this.#copy(item)]),
    )
  }
}
