import { Cron, CronPattern } from 'croner'
import cronstrue from 'cronstrue'
import { z } from 'zod'
import { messageOf, refuse } from '#shared/errors'
import type { Timing, TimingPreview } from '#shared/model/schedules'
import { dayAt, dayInRhythm, Rhythm, timeOn, toDate, Written } from './rhythm.ts'
import { isSameZone, localZone, splitOffZone, zoneOf } from './time-zones.ts'
import { readWords } from './timing-words.ts'

/** What a timing was taken to mean when it was written. */
export const StoredTimetable = z.object({
  /** None for a single run. */
  crons: z.array(z.string()),
  timeZone: z.string(),
  /** The time of a single run. */
  once: z.iso.datetime().optional(),
  /** No time comes before this day, and a rhythm is counted from it. */
  firstDay: z.iso.date().optional(),
  rhythm: Rhythm.optional(),
  written: Written.optional(),
})
export type StoredTimetable = z.infer<typeof StoredTimetable>

const TIMES_SHOWN = 5
const CRON = /^@\w+$|^(?:[\d*,/-]+ ){2}[\d*?L]/i
/** A rhythm may never meet its day, as with every 12 months on the 30th from February on. */
const MOST_PERIODS_TRIED = 50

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
  return /^[\d,]+ [\d,]+ \* \* \*$|^@daily$/.test(cron) ? `${words}, every day` : words.replace(', only on', ', every')
}

function inWords({ crons, timeZone, once, firstDay, rhythm }: StoredTimetable): string {
  if (once)
    return `Once, on ${new Date(once).toLocaleString('en', { dateStyle: 'full', timeStyle: 'short', timeZone })}`
  const times = crons.map(describe).join('; and ').replaceAll('and At', 'and at')
  const every = rhythm && (rhythm.count === 2 ? `every other ${rhythm.unit}` : `every ${rhythm.count} ${rhythm.unit}s`)
  const start = firstDay && `starting ${toDate(firstDay).toLocaleDateString('en', { dateStyle: 'long' })}`
  return [
    every ? times.replace(/, every day| of the month/g, '').replace(/, every (?=[A-Z])/g, ', on ') : times,
    every,
    start,
  ]
    .filter(Boolean)
    .join(', ')
}

/** The words' own zone comes before one that was only left as it was: this machine's, or the one from before. */
function chooseZone(given: string | undefined, named: string | undefined, before: string | undefined): string {
  const zone = given ? zoneOf(given) : localZone()
  if (named && ![named, localZone(), before ?? named].some((each) => isSameZone(each, zone)))
    refuse(`The words name the time zone ${named}, but ${zone} is given too. Leave one of them out.`)
  return named ?? zone
}

/** The times at which something is due. */
export class Timetable {
  readonly stored: StoredTimetable
  readonly timeZone: string
  readonly words: string
  readonly #jobs: Cron[]

  constructor(stored: StoredTimetable) {
    const { crons, timeZone } = stored
    this.stored = stored
    this.timeZone = timeZone
    this.#jobs = crons.map(
      (cron) => new Cron(withTimesListed(cron), { timezone: timeZone, fixedTimeRule: 'no-wildcard' }),
    )
    this.words = inWords(stored)
  }

  /**
   * Refuses a timing that cannot be read, or whose time never comes. Words that are the same as `before` keep the days
   * that they meant then.
   */
  static read({ when, timeZone: given }: Timing, now: number, before?: StoredTimetable & { when: string }): Timetable {
    const text = when.replace(/\s+/g, ' ')
    const { words, timeZone: named } = splitOffZone(text)
    const kept = before?.when === when ? StoredTimetable.parse(before) : undefined
    if (kept && given === kept.timeZone) return new Timetable(kept)
    const timeZone = chooseZone(given, named, before?.timeZone)
    if (kept && timeZone === kept.timeZone) return new Timetable(kept)

    const written = kept?.written ?? { now, today: dayAt(now, timeZone) }
    const meaning = CRON.test(words) ? { crons: [words] } : readWords(words, written, timeZone)
    const stored: StoredTimetable = { ...meaning, timeZone, written }
    let timetable: Timetable
    try {
      timetable = new Timetable(stored)
    } catch (error) {
      refuse(`"${text}" is not a schedule: ${messageOf(error).replace('CronPattern: ', '')}`)
    }
    if (stored.rhythm) timetable = timetable.#anchored(kept?.firstDay ?? stored.firstDay, written.now)
    if (timetable.after(now) < Infinity) return timetable
    return refuse(
      stored.once ? `That time has passed: ${timetable.words.replace('Once, on ', '')}.` : `"${text}" never comes.`,
    )
  }

  /** The first time that is later than this one, or Infinity. */
  after(time: number): number {
    const { once, firstDay, rhythm } = this.stored
    if (once) return Date.parse(once) > time ? Date.parse(once) : Infinity
    let next = this.#byCron(time)
    if (!firstDay) return next
    for (let tried = 0; tried < MOST_PERIODS_TRIED && next < Infinity; tried++) {
      const day = dayAt(next, this.timeZone)
      const allowed = day < firstDay ? firstDay : rhythm ? dayInRhythm(day, rhythm, firstDay) : day
      if (allowed === day) return next
      next = this.#firstFrom(allowed)
    }
    return Infinity
  }

  preview(from: number): TimingPreview {
    const next: string[] = []
    for (let time = this.after(from); time < Infinity && next.length < TIMES_SHOWN; time = this.after(time))
      next.push(new Date(time).toISOString())
    return { words: this.words, timeZone: this.timeZone, next }
  }

  /** A rhythm is counted from its first run. */
  #anchored(start: string | undefined, writtenAt: number): Timetable {
    const first = start ? this.#firstFrom(start) : this.#byCron(writtenAt)
    return first < Infinity ? new Timetable({ ...this.stored, firstDay: dayAt(first, this.timeZone) }) : this
  }

  #firstFrom(day: string): number {
    return this.#byCron(timeOn(day, '0 0', this.timeZone) - 1000)
  }

  #byCron(time: number): number {
    return Math.min(...this.#jobs.map((job) => job.nextRun(new Date(time))?.getTime() ?? Infinity))
  }
}
