import type { Alert } from '#shared/model/alerts'
import type { Ledger, Reach, Trouble } from './ledger.ts'
import { LONGEST_TEXT } from './safe-text.ts'

const MOST_REMEMBERED = 1000
/** After that, a question is asked again, so that yesterday's missed one does not cost you today's. */
export const QUIET_HOURS = 4
const QUIET_MS = QUIET_HOURS * 60 * 60_000
/** Of a group. Later ones are gathered. */
const MOST_SINGLE_MESSAGES = 3

export interface Outgoing {
  alert: Alert
  reach: Reach
}

export type Source = Pick<Trouble, 'subject' | 'triggerId'>

/** Two triggers of a routine fail and recover apart. A run that has none stands for them all. */
const isSameSource = (a: Source, b: Source): boolean =>
  a.subject === b.subject && (!a.triggerId || !b.triggerId || a.triggerId === b.triggerId)

/** Decides what need not be told, and what is better told together. Its caller saves the ledger. */
export class Calm {
  readonly #data: Ledger['data']
  readonly #messageCounts = new Map<string, number>()

  constructor({ data }: Ledger) {
    this.#data = data
  }

  /** The groups that have messages waiting. */
  get groups(): string[] {
    return this.#data.gathered.map(({ group }) => group)
  }

  /** True the first time that it is given this key. */
  isNews(key: string): boolean {
    if (this.#data.keys.includes(key)) return false
    this.#data.keys = [...this.#data.keys, key].slice(-MOST_REMEMBERED)
    return true
  }

  isTroubled(source: Source): boolean {
    return this.#data.troubles.some((each) => isSameSource(each, source))
  }

  /** Whether you know already that this keeps happening. */
  isKnown({ event, digest, isInDoubt, ...source }: Omit<Trouble, 'at'>): boolean {
    const told = this.#data.troubles.findLast(
      (each) =>
        isSameSource(each, source) && each.event === event && each.digest === digest && (!isInDoubt || each.isInDoubt),
    )
    return told !== undefined && (event === 'failed' || Date.now() - told.at < QUIET_MS)
  }

  noteTrouble(trouble: Omit<Trouble, 'at'>): void {
    if (this.isKnown(trouble)) return
    // Notices are forgotten first, so that many of them cannot push out a failure.
    const all = [...this.#data.troubles, { ...trouble, at: Date.now() }]
    const spare = all.length > MOST_REMEMBERED ? (all.find(({ digest }) => digest) ?? all[0]) : undefined
    this.#data.troubles = all.filter((each) => each !== spare)
  }

  noteRecovery(source: Source): void {
    this.#data.troubles = this.#data.troubles.filter((each) => !isSameSource(each, source))
  }

  /** Returns what is to go out now: one of the group's first messages, or those gathered so far if they fill an alert. */
  gather(group: string, message: Outgoing): Outgoing[] {
    const count = (this.#messageCounts.get(group) ?? 0) + 1
    this.#messageCounts.set(group, count)
    if (count <= MOST_SINGLE_MESSAGES) return [message]
    const open = this.#data.gathered.find((each) => each.group === group)
    const text = `${open?.alert.text}\n${message.alert.text}`
    if (open && text.length <= LONGEST_TEXT) {
      Object.assign(open, { alert: { ...open.alert, text }, count: open.count + 1 })
      return []
    }
    const full = this.release(group)
    this.#data.gathered.push({ ...message, group, count: 1 })
    return full
  }

  /** Takes out what a group has gathered. */
  release(group: string): Outgoing[] {
    const released = this.#data.gathered.filter((each) => each.group === group)
    this.#data.gathered = this.#data.gathered.filter((each) => each.group !== group)
    return released.map(({ alert, reach, count }) => ({
      alert: count === 1 ? alert : { ...alert, title: `${alert.title}: ${count} more messages` },
      reach,
    }))
  }

  forget(group: string): void {
    this.#messageCounts.delete(group)
  }
}
