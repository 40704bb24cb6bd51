import { Cron, CronPattern } from 'croner'
import cronstrue from 'cronstrue'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Timing, TimingPreview } from '#shared/model/schedules'
import { cronsOfWords } from './words.ts'

const TIMES_SHOWN = 5
const CRON = /^@\w+$|^(?:[\d*,/-]+ ){2}[\d*?L]/i

function zoneOf(timeZone: string | undefined): string {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
    // Intl also answers Asia/Calcutta to Asia/Kolkata.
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
