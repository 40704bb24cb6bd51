/** What the names in a page's code give away. They are English whatever the page's language. */

import type { Deed } from './vocabulary/language.ts'

const SIGNS: [Deed, RegExp][] = [
  ['pay', /\b(pay|buy|purchase|place order)\b|💳/u],
  ['delete', /\b(delete|del|remove|destroy|erase|purge|revoke|trash\w*|bin)\b|🗑|🚮/u],
  ['grant', /\b(grant|authori[sz]e)\b/],
  ['publish', /\b(publish|retweet|repost)\b/],
  ['send', /\b(send|paper ?(air)?plane)\b|[➤📤📨]/u],
]
/** Removing one of these loses nothing. */
const TRIFLES = /\b(filters?|search|sort\w*|chip|choice|selection|facet|close|dismiss|clear|cancel)\b/

export function wordsOfMarkup(markup: string): string {
  return markup
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[\s_.:#()[\]-]+/g, ' ')
    .toLowerCase()
}

export function deedOfMarkup(markup: string): Deed | undefined {
  const words = wordsOfMarkup(markup)
  return TRIFLES.test(words) ? undefined : SIGNS.find(([, sign]) => sign.test(words))?.[0]
}
