/** What a step asks of its routine's memory. */

import { digestOf } from '#main/base/digest'
import type { Redactor } from '#main/secrets/redactor'
import type { Memo } from '#shared/model/memory'
import { jsonOfValue, partsOf, textOf, type Value } from '#shared/model/values'
import { REDACTED } from '#shared/secrets'
import { clip } from '#shared/text/format'
import type { Frame } from '../interpreter/position.ts'
import { isHidden } from '../interpreter/scope.ts'
import { Lost } from '../interpreter/task.ts'
import type { Entry } from './memory.ts'

const LONGEST_LABEL = 200

const textsOf = (value: Value): string[] => {
  const text = textOf(value)
  return text === undefined ? partsOf(value).flatMap(textsOf) : [text.replace(/\s+/g, ' ').trim()]
}

/** The inputs that say what a routine works on. A date is another each day, and a secret must leave no trace. */
function tellingInputs({ procedure, scope }: Frame): [string, string][] {
  return procedure.parameters
    .filter(({ type, secret }) => !secret && type !== 'date')
    .map(({ name }): [string, string] => [name, textsOf(scope.given[name] ?? '').join()])
}

/** `within` are the labels of the items of the loops around this one. */
export function memoOfItem(topic: string, key: Value, within: string[]): Memo {
  const texts = textsOf(key)
  return { topic, id: digestOf([within, texts]), label: [...within, texts.join(', ')].join(' / ') }
}

interface RecallOptions {
  topic: string
  /** The step's words for what it remembers. */
  subject: string
  entries: Record<string, Entry | undefined>
  runId: string
  redactor: Redactor
  isTakenOn: (memo: Memo) => boolean
}

/** One topic of a routine's memory, as a run sees it. Its methods throw `Lost`. */
export class Recall {
  readonly #options: RecallOptions

  constructor(options: RecallOptions) {
    this.#options = options
  }

  /** What to remember of an item, unless that has been done or another run is at it. */
  ifNew(key: Value, { items }: Frame): Memo | undefined {
    const { topic, subject, entries, isTakenOn } = this.#options
    const texts = this.#usable(key)
    if (texts.every((text) => text === ''))
      throw new Lost(`${subject} is empty, so it cannot tell whether an item is new.`)
    const memo = memoOfItem(topic, key, items)
    return entries[memo.id] || isTakenOn(memo) ? undefined : { ...memo, label: this.#label([memo.label]) }
  }

  /** The first run only takes note. After that, the value of an item that is new has changed too. */
  compare(value: Value, frame: Frame): { memo: Memo; was: string | undefined; hasChanged: boolean } {
    const { topic, entries, runId } = this.#options
    const texts = this.#usable(value)
    const inputs = tellingInputs(frame)
    const ofInputs = digestOf(inputs.map(([, text]) => text))
    const id = ofInputs + digestOf(frame.items)
    const label = this.#label([...inputs.map(([name, text]) => `${name}: ${text}`), ...frame.items])
    const digest = digestOf(textOf(value) === undefined ? jsonOfValue(value) : texts)
    const memo = { topic, id, label, value: { text: this.#label([texts.join(', ')]), digest } }
    const earlier = entries[id]?.value
    const hasLookedBefore = (): boolean =>
      Object.entries(entries).some(([other, entry]) => other.startsWith(ofInputs) && entry?.runId !== runId)
    return { memo, was: earlier?.text, hasChanged: earlier ? earlier.digest !== digest : hasLookedBefore() }
  }

  #usable(value: Value): string[] {
    const texts = textsOf(value)
    if (isHidden(value) || texts.some((text) => this.#options.redactor.text(text).includes(REDACTED)))
      throw new Lost(`${this.#options.subject} holds a secret, which cannot be remembered.`)
    return texts
  }

  #label(parts: string[]): string {
    return clip(this.#options.redactor.text(parts.join(' / ')), LONGEST_LABEL)
  }
}
