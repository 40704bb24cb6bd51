/** What pages have shown the agent, by which a text that it types is known to be copied from one. */

import { holdsWords } from '#main/routines/inputs/occurrences'
import { Evidence } from '#main/routines/record/meaning/evidence'
import { figuresIn, isDistinctive, notationsBetween } from '#main/routines/record/meaning/sources'

const MOST_KEPT = 20_000
/** A line of an observation: its role, its name, its states, and its text. */
const LINE = /^\s*- (\w+)(?: "((?:[^"\\]|\\.)*)")?(?: \[[^\]]*\])*(?:: (.*))?$/
/** Their names are the site's own words, and the same on every day. */
const CONTROL = /^(button|option|tab|menuitem\w*|checkbox|radio|switch|columnheader|\w+box|spinbutton)$/

export interface Copy {
  /** All of what was typed, or a piece of it. */
  text: string
  /** What the page showed, which may say more, or be in another notation. */
  source: string
}

function textsIn(observation: string): string[] {
  return observation.split('\n').flatMap((line) => {
    const [, role, name = '', text = ''] = LINE.exec(line) ?? []
    // What was looked up comes as plain lines.
    const pieces = role === undefined ? [line] : [CONTROL.test(role) ? '' : name, text]
    return pieces.flatMap((piece) => piece.split('|')).flatMap((piece) => piece.trim() || [])
  })
}

/** The piece of `typed` that `source` accounts for. A single word inside a longer text may be there by chance. */
function piecesFrom(source: string, typed: string): string[] {
  // A short figure is on most pages, so it counts only where it is all of a value.
  if (!isDistinctive(typed)) return /\d/.test(typed) && source.replace(/^[^\d:]+: /, '') === typed ? [typed] : []
  // One plain word is more often a word to search for than a value of the day.
  if (/^\p{L}+$/u.test(typed) && source !== typed) return []
  if (holdsWords(source, typed)) return [typed]
  if (/\d/.test(typed) && [source, ...figuresIn(source)].some((each) => notationsBetween(each, typed).length > 0))
    return [typed]
  if (isDistinctive(source) && /[\s\d]/.test(source) && holdsWords(typed, source)) return [source]
  return figuresIn(typed).filter((figure) => isDistinctive(figure) && holdsWords(source, figure))
}

export class SeenTexts {
  /** The latest last. */
  readonly #texts = new Set<string>()
  /** A page that shows these only echoes the agent. */
  readonly #own: string[] = []

  note(observation: string): void {
    for (const text of textsIn(observation)) {
      this.#texts.delete(text)
      this.#texts.add(text)
    }
    for (const text of [...this.#texts].slice(0, -MOST_KEPT)) this.#texts.delete(text)
  }

  /** What of this text came from a page, and not from the operator's words in `goal`. */
  copiesIn(typed: string, goal: string): Copy[] {
    const evidence = new Evidence([], goal)
    const isOwn = (text: string): boolean => evidence.wasSaid(text) || this.#own.some((own) => holdsWords(own, text))
    if (typed === '' || isOwn(typed)) return []
    const all = [...this.#texts].flatMap((source) => piecesFrom(source, typed).map((text) => ({ text, source })))
    const copies = [...new Map(all.map((copy) => [copy.text, copy])).values()].filter(({ text }) => !isOwn(text))
    this.#own.push(typed)
    return copies.filter(({ text }) => !copies.some((other) => other.text !== text && other.text.includes(text)))
  }
}
