/** Plain words as cron patterns. Each reader takes its own phrases out of the text, and none may be left over. */

import { WheelhouseError } from '#shared/errors'
import { readDays } from './day-words.ts'
import { Phrases } from './phrases.ts'
import { readInterval, readTimes } from './time-words.ts'

const FILLER = /\b(?:every|each|on|at|the|of|in|and|a|once|run|days?|daily|mornings?|nightly)\b/g
const EXAMPLES = '"every weekday at 9", "first day of each month at 8:30" or "every 15 minutes"'

/** One pattern, or several where the times differ in their minutes, as 9:00 and 17:30 do. */
export function cronsOfWords(words: string): string[] {
  const phrases = new Phrases(words)
  const times = readInterval(phrases) ?? readTimes(phrases)
  const days = readDays(phrases)
  phrases.takeAll(FILLER)
  if (phrases.rest !== '')
    throw new WheelhouseError(
      'usage',
      `"${phrases.rest}" is not understood here. Write it like ${EXAMPLES}, or as cron.`,
    )
  if (times.length === 0) throw new WheelhouseError('usage', `Say at what time, such as "${words} at 9am".`)
  return times.map((time) => `${time} ${days}`)
}
