import { type Clock, momentOf } from '#main/values/dates'
import { REDACTED } from '#shared/secrets'
import { fieldsOf, labelOfValue, partsOf, textOf, typeOf, type Value } from '#shared/model/values'
import { clip } from '#shared/text/format'
import { foldName } from '#shared/text/names'
import { fillText, namesIn, onlyNameIn, valueNamed, type Values } from '../templates.ts'
import { Lost } from './task.ts'

/** What the redactor leaves in the place of a secret, and of an account's username. */
const STAND_INS = [REDACTED, '[username]']

export const isHiddenText = (text: string): boolean => STAND_INS.some((standIn) => text.includes(standIn))

export function isHidden(value: Value): boolean {
  return isHiddenText(textOf(value) ?? '') || partsOf(value).some(isHidden)
}

const LONGEST_LISTING = 300

function inWords(value: Value): string {
  return textOf(value) ?? clip(partsOf(value).map(labelOfValue).join(', '), LONGEST_LISTING)
}

/** Undefined where `work` throws `Lost`. */
export function unlessLost<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (error instanceof Lost) return undefined
    throw error
  }
}

function partsOfDate(value: Value): Record<string, Value> | undefined {
  if (typeof value !== 'object' || !('exact' in value) || value.type !== 'date') return undefined
  const [year = '', month = '', day = ''] = value.exact.split('-')
  return { year, month, day }
}

/** `path` is a field of a record, a part of a date, or of a list its `count` or an item's number, and may go on after a dot. */
function partAt(value: Value, path: string, owner: string): Value {
  const fields = Array.isArray(value) ? undefined : (fieldsOf(value) ?? partsOfDate(value))
  const part = (name: string): Value | undefined => {
    if (!Array.isArray(value)) return fields && valueNamed(fields, name)
    const count = String(value.length)
    return foldName(name) === 'count' ? { type: 'number', text: count, exact: count } : value[Number(name) - 1]
  }
  // The heading of a column may have dots of its own.
  for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
    const found = part(path.slice(0, end))
    if (found === undefined) continue
    return end === path.length ? found : partAt(found, path.slice(end + 1), `${owner}.${path.slice(0, end)}`)
  }
  const has = Array.isArray(value)
    ? `It is a list of ${value.length}.`
    : fields
      ? `It has ${Object.keys(fields).slice(0, 30).join(', ') || 'nothing'}.`
      : `It is a ${typeOf(value)}.`
  throw new Lost(`{{${owner}}} has no "${path}". ${has}`)
}

/** The named values of a routine, or of one item of a for each in it. Letter case does not tell two names apart. */
export class Scope {
  /** The inputs, or the item. No step can change them. */
  readonly #given: Record<string, Value>
  readonly #own = new Map<string, [name: string, value: Value]>()
  readonly #outer: Scope | undefined
  /** `today` and `now`, which give way to any other value of those names. */
  #ofClock: Record<string, Value>

  constructor(given: Record<string, Value>, outer?: Scope) {
    this.#given = given
    this.#outer = outer
    this.#ofClock = outer ? outer.#ofClock : {}
  }

  /** That of a routine's outermost steps. */
  static ofRoutine(inputs: Record<string, Value>, clock: Clock): Scope {
    const scope = new Scope(inputs)
    const { day, time } = momentOf(clock)
    scope.#ofClock = { today: { type: 'date', text: day, exact: day }, now: `${day} ${time}` }
    return scope
  }

  /** The inputs and the items. */
  get given(): Record<string, Value> {
    return { ...this.#outer?.given, ...this.#given }
  }

  /** What steps have read and set. */
  get own(): Record<string, Value> {
    return { ...this.#outer?.own, ...Object.fromEntries(this.#own.values()) }
  }

  /** A name that is known outside the item is changed there. Undefined takes its value away. */
  set(name: string, value: Value | undefined): void {
    const values = (this.#holderOf(foldName(name)) ?? this).#own
    if (value === undefined) values.delete(foldName(name))
    else values.set(foldName(name), [name, value])
  }

  /** What `{{reference}}` stands for. */
  value(reference: string): Value {
    const [name = '', ...path] = reference.split('.')
    const value = valueNamed(this.given, name) ?? valueNamed(this.own, name) ?? valueNamed(this.#ofClock, name)
    if (value === undefined) throw new Lost(`{{${name}}} has no value, since the step that gives it was not taken.`)
    return path.length > 0 ? partAt(value, path.join('.'), name) : value
  }

  /** As a step types it. */
  text(reference: string): string {
    const value = this.value(reference)
    const text = textOf(value)
    if (text === undefined)
      throw new Lost(
        Array.isArray(value)
          ? `{{${reference}}} is a list. Go through it with a for each, or name an item, as in {{${reference}.1}}.`
          : `{{${reference}}} is a record. Name a field, as in {{${reference}.${Object.keys(fieldsOf(value) ?? {})[0]}}}.`,
      )
    if (isHiddenText(text))
      throw new Lost(`{{${reference}}} holds a secret or an account's username, which this run has not kept.`)
    return text
  }

  texts(references: string[]): Values {
    return Object.fromEntries(references.map((reference) => [reference, this.text(reference)]))
  }

  /** The text of every value that has one, and of every such field of a record. */
  allTexts(): Values {
    const entries = Object.entries({ ...this.own, ...this.given }).flatMap(([name, value]): [string, Value][] => [
      [name, value],
      ...Object.entries(fieldsOf(value) ?? {}).map(([field, each]): [string, Value] => [`${name}.${field}`, each]),
    ])
    return Object.fromEntries(
      entries.flatMap(([name, value]) => {
        const text = textOf(value)
        return text === undefined || isHiddenText(text) ? [] : [[name, text]]
      }),
    )
  }

  fill(template: string): string {
    return fillText(template, this.texts(namesIn(template)))
  }

  /** For a message, in which a name that has no value may stay as it is written. */
  describe(template: string, whenEmpty = ''): string {
    const entries = namesIn(template).map((name) => {
      const text = unlessLost(() => inWords(this.value(name)))
      return [name, text === '' ? whenEmpty : text]
    })
    return fillText(template, Object.fromEntries(entries))
  }

  /** A `{{name}}` alone keeps its type. Anything else is a text. */
  evaluate(template: string): Value {
    const name = onlyNameIn(template)
    if (name === undefined) return this.fill(template)
    const value = this.value(name)
    // Refuses one that is hidden.
    if (textOf(value) !== undefined) this.text(name)
    return value
  }

  #holderOf(folded: string): Scope | undefined {
    return this.#own.has(folded) ? this : this.#outer && this.#outer.#holderOf(folded)
  }
}
