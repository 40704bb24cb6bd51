import type { Stake } from '#shared/model/runs/writes'

/**
 * Phrases with commas between them. Case, accents and punctuation do not count. `*` stands for the rest of a word, `…`
 * for a few words or none, `^` for the start of the text and `$` for its end. Chinese, Japanese and Korean phrases
 * match within words too.
 */
export type Phrases = string

/** A language's vocabulary. Each stake lists the commands that carry it, as a button would word them. */
export interface Language extends Record<Stake, Phrases> {
  /** Where the verb stands in a command. */
  verb: 'first' | 'last'
  /** Phrases that hold one of the commands and yet do nothing of the kind. They are struck out before all else. */
  harmless: Phrases
  /** Phrases for signing in or out. */
  signsIn: Phrases
  cookies: Phrases
}

export type Topic = Exclude<keyof Language, 'verb'>
