import { refuse } from '#shared/errors'
import { readStart, refuseNumericDate } from './calendar-words.ts'
import { readDays, readRhythm } from './day-words.ts'
import { readOnce } from './once-words.ts'
import { Phrases } from './phrases.ts'
import type { Rhythm, Written } from './rhythm.ts'
import { readInterval, readTimes } from './time-words.ts'

export interface Meaning {
  /** Several where the times differ in their minutes, as 9:00 and 17:30 do. None for a single run. */
  crons: string[]
  once?: string
  firstDay?: string
  rhythm?: Rhythm
}

const FILLER = /\b(?:every|each|on|at|the|of|in|and|a|per|once|run|days?|daily|mornings?|nightly)\b/g
const EXAMPLES = '"every weekday at 9", "end of month at 17:00", "every 15 minutes" or "tomorrow at 9"'

/** Each reader takes its own phrases out of the text, and none may be left over. */
export function readWords(words: string, written: Written, timeZone: string): Meaning {
  refuseNumericDate(words)
  const phrases = new Phrases(words)
  const once = readOnce(phrases, written, timeZone)
  if (once !== null) return { crons: [], once: new Date(once).toISOString() }

  const times = readInterval(phrases) ?? readTimes(phrases)
  const firstDay = readStart(phrases, written.today)
  const rhythm = readRhythm(phrases)
  const days = readDays(phrases, { rhythm, firstDay })
  phrases.takeAll(FILLER)
  if (phrases.rest !== '') refuse(`"${phrases.rest}" is not understood here. Write it like ${EXAMPLES}, or as cron.`)
  if (times.length === 0) refuse(`Say at what time, such as "${words} at 9am".`)
  return { crons: times.map((time) => `${time} ${days}`), firstDay, rhythm }
}
