export const DEEDS = ['pay', 'delete', 'grant', 'publish', 'send'] as const
export type Deed = (typeof DEEDS)[number]

/**
 * Phrases with commas between them. Case, accents and punctuation do not count. `*` stands for the rest of a word, `…`
 * for a few words or none, `^` for the start of the text and `$` for its end. Chinese, Japanese and Korean phrases
 * match within words too.
 */
export type Phrases = string

/** Under each deed's own name are the commands that do it, as a button would put them. */
export interface Language extends Record<Deed, Phrases>, Record<`${Deed}Talk`, Phrases> {
  /** As in a page's `lang`. */
  code: string
  /** Where the verb stands in a command. */
  verb: 'first' | 'last'
  /** These verbs grant access or publish when they stand with one of the things that follow. */
  creates: Phrases
  grantThing: Phrases
  publishThing: Phrases
  /** Phrases that hold one of the commands and yet do nothing of the kind. They are struck out before all else. */
  harmless: Phrases
  /** Commands that merely open a form, until something has been written. */
  drafts: Phrases
  /** Verbs that only look or move about. */
  looks: Phrases
  declines: Phrases
  /** Words that say yes and leave it to their surroundings to say to what. */
  assents: Phrases
  /** Assents that hand a form in. */
  submits: Phrases
  /** Ordinary changes. */
  saves: Phrases
  signsIn: Phrases
  and: Phrases
  /** How a page asks whether one means it. */
  warns: Phrases
  /** How it says that a step cannot be taken back. */
  final: Phrases
  cookies: Phrases
  bin: Phrases
  /** Labels of fields. */
  card: Phrases
  amount: Phrases
  recipient: Phrases
  message: Phrases
  access: Phrases
  oneTimeCode: Phrases
  /** Frequent words, by which a sentence is known to be in this language. */
  common: Phrases
}

/** A deed's `Talk` is how a sentence or a heading speaks of it, beyond the commands: nouns and participles. */
export type Topic = Exclude<keyof Language, 'code' | 'verb'>
