import { blockageInWords } from '#main/browser/errors'
import type { Observation } from '#main/browser/observation/observer'
import { clip } from '#shared/text/format'
import { quote, quoteAll } from '#shared/text/quote'

const MOST_NAMED = 4

/** Within one site, the path says it all. */
function shortAddress(url: string, previous: string): string {
  const origin = /^https?:\/\/[^/]+(?=\/)/.exec(previous)?.[0]
  return clip(origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url, 200)
}

/** What differs between two observations, in words. Null when nothing does. */
export function describeChange(before: Observation, after: Observation): string | null {
  const address = shortAddress(after.url, before.url)
  const page = after.title ? `${quote(after.title)} (${address})` : address
  const downloads = after.downloads.filter((line) => !before.downloads.includes(line)).map((line) => `${line}.`)
  const sentences = [...downloads]
  const blockage = blockageInWords(after.prompt)
  if (blockage) sentences.push(blockage)
  else if (after.tab !== before.tab)
    sentences.push(`${before.tab.page.isClosed() ? 'That tab has closed. ' : ''}Now in another tab: ${page}.`)
  else {
    if (after.isNewDocument) sentences.push(`Loaded ${page}.`)
    else if (after.url !== before.url) sentences.push(`The address is now ${address}.`)
    if (after.appeared.length > 0) sentences.push(`Now showing ${quoteAll(after.appeared, MOST_NAMED)}.`)
    else if (after.vanished.length > 0) sentences.push(`No longer showing ${quoteAll(after.vanished, MOST_NAMED)}.`)
  }
  return sentences.length > 0 || after.differs ? sentences.join(' ') : null
}
