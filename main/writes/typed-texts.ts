import type { HeldRequest } from '#main/browser/network/held'
import { Redactor } from '#main/secrets/redactor'
import type { Field } from './fields.ts'

/** A long text is recognised by its beginning. */
const LONGEST_SOUGHT = 60
const SHORTEST_BEGINNING = 3
/** The browser fills these in itself. */
const BROWSERS_HEADER = /^(accept|sec-|user-agent$|origin$|content-type$|cookie$)/

const withoutOrigin = (text: string): string => text.replace(/^\w+:\/\/[^/]*/, '')

/** Knows what a run has typed, in the forms in which a request can carry it. */
export class TypedTexts {
  #latest = ''
  readonly #texts = new Set<string>()
  readonly #spellings = new Redactor()
  readonly #secrets: Redactor

  /** What `secrets` hides counts as typed too. */
  constructor(secrets: Redactor) {
    this.#secrets = secrets
  }

  /** The text is empty for a step that types nothing. */
  noteStep(text: string): void {
    this.#latest = text
    if (text.trim() === '') return
    this.#texts.add(text)
    this.#spellings.add(text.slice(0, LONGEST_SOUGHT), { shownAs: '[typed]' })
  }

  areIn({ url, via, headers, body }: HeldRequest, fields: Field[]): boolean {
    const own = Object.entries(headers).flatMap(([name, value]) => (BROWSERS_HEADER.test(name) ? [] : value))
    const sent = [via === 'socket' ? '' : url, ...own].map(withoutOrigin).concat(body.toString()).join('\n')
    if ([this.#spellings, this.#secrets].some((each) => each.text(sent) !== sent)) return true
    // A page may send what a field holds after each key. Once the typing is over, a `v=1` is only chance.
    const begins = (text: string, value: string): boolean =>
      text.startsWith(value) && value.length >= (text === this.#latest ? 1 : SHORTEST_BEGINNING)
    return fields.some(({ value }) =>
      [...this.#texts].some((text) => begins(text, value) || (text === value && via !== 'resource')),
    )
  }
}
