import { Cron, CronPattern } from 'croner'
import cronstrue from 'cronstrue'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Timing, TimingPreview } from '#shared/model/schedules'
import { readDays } from './day-words.ts'
import { Phrases } from './phrases.ts'
import { readInterval, readTimes } from './time-words.ts'

const FILLER = /\b(?:every|each|on|at|the|of|in|and|a|once|run|days?|daily|mornings?|nightly)\b/g
const EXAMPLES = '"every weekday at 9", "first day of each month at 8:30" or "every 15 minutes"'

/**
 * Turns plain words into a cron pattern, or into several where the times differ in their minutes, as 9:00 and 17:30 do.
 * Each reader takes its own phrases out of the text, and none may be left over.
 */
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

const TIMES_SHOWN = 5
const CRON = /^@\w+$|^(?:[\d*,/-]+ ){2}[\d*?L]/i

function zoneOf(timeZone: string | undefined): string {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
    // Keeps the name as given, since Intl would turn Asia/Kolkata into Asia/Calcutta.
    return timeZone && timeZone.toLowerCase() !== known.toLowerCase() ? timeZone : known
  } catch {
    throw new WheelhouseError('usage', `There is no time zone "${timeZone}". Give one such as Europe/Berlin.`)
  }
}

/**
 * When the clocks change, croner runs a listed time once, but drops a time with a star or a step in the skipped hour and
 * runs it twice in the repeated one. That is right only for a pattern that goes on in every hour.
 */
function withTimesListed(cron: string): string {
  const { second, minute, hour, pattern } = new CronPattern(cron, undefined, { mode: '5-or-6-parts' })
  if (hour.every(Boolean)) return cron
  const times = [second, minute, hour].map((marks) => marks.flatMap((isSet, value) => (isSet ? [value] : [])).join(','))
  return [...times, ...pattern.split(' ').slice(-3)].join(' ')
}

function describe(cron: string): string {
  const words = cronstrue.toString(cron, { trimHoursLeadingZero: true, logicalAndDayFields: cron.includes('+') })
  return /^[\d,]+ [\d,]+ \* \* \*$|^@daily$/.test(cron) ? `${words}, every day` : words.replace(', only on', ', on')
}

/** The times at which something is due. */
export class Timetable {
  readonly crons: string[]
  readonly timeZone: string
  readonly words: string
  readonly #jobs: Cron[]

  constructor(crons: string[], timeZone: string) {
    this.timeZone = timeZone
    this.#jobs = crons.map(
      (cron) => new Cron(withTimesListed(cron), { timezone: timeZone, fixedTimeRule: 'no-wildcard' }),
    )
    this.words = crons.map(describe).join('; and ').replaceAll('and At', 'and at')
    this.crons = crons
  }

  /** Refuses a timing that cannot be read, or whose time never comes. */
  static read({ when, timeZone }: Timing, now: number): Timetable {
    const text = when.replace(/\s+/g, ' ')
    const crons = CRON.test(text) ? [text] : cronsOfWords(text)
    const zone = zoneOf(timeZone)
    let timetable: Timetable
    try {
      timetable = new Timetable(crons, zone)
    } catch (error) {
      throw new WheelhouseError(
        'usage',
        `"${text}" is not a schedule: ${messageOf(error).replace('CronPattern: ', '')}`,
      )
    }
    if (timetable.after(now) === Infinity) throw new WheelhouseError('usage', `"${text}" never comes.`)
    return timetable
  }

  /** The first time that is later than this one. */
  after(time: number): number {
    return Math.min(...this.#jobs.map((job) => job.nextRun(new Date(time))?.getTime() ?? Infinity))
  }

  preview(from: number): TimingPreview {
    const next: string[] = []
    for (let time = this.after(from); time < Infinity && next.length < TIMES_SHOWN; time = this.after(time))
      next.push(new Date(time).toISOString())
    return { words: this.words, timeZone: this.timeZone, next }
  }
}
