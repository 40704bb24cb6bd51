import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { ActionError } from '#main/browser/errors'
import { VIEWPORT } from '#main/browser/launch/pool'
import { blankPicture, type Picture, takePicture } from '#main/browser/observation/picture'
import type { Turn } from '#main/browser/turn'
import type { Scrub } from '#main/secrets/scrub'
import { WheelhouseError } from '#shared/errors'
import type { RunHappening } from '#shared/model/runs/events'
import type { Journal } from '../journal.ts'

/** The share of a run's time that its steps may spend waiting for pictures, and the most of that which can be saved up. */
const WAITING_SHARE = 0.1
const MOST_WAIT_MS = 400

/** Of this many steps, the page's text is remembered, in case some of it turns out to be a secret. */
const MOST_TEXTS = 200

const picturePath = (folder: string, step: number): string => join(folder, `step-${step}.jpg`)

export async function readPicture(folder: string, step: number): Promise<{ base64: string }> {
  const base64 = await readFile(picturePath(folder, step), 'base64').catch((error: unknown) => {
    throw new WheelhouseError('usage', `Step ${step} has no picture.`, { cause: error })
  })
  return { base64 }
}

/**
 * A run's pictures, taken beside its steps. Each shows the page as its step left it: a step gets at most one, and none once
 * anything else has touched the page. So when steps come faster than pictures can, some get none.
 */
export class Pictures {
  readonly #folder: string
  readonly #journal: Journal
  readonly #writes = new SerialQueue()
  readonly #changes = new Changes()
  readonly #texts = new Map<number, string>()
  #viewers = 0
  #last: Picture | undefined
  #wanted: number | undefined
  #taking: Promise<void> | undefined
  /** Steps up to this one have their picture, or can no longer get one. */
  #closedStep = -1
  /** The latest picture is from before a takeover or an interruption. */
  #isOutdated = false
  #deadlines = { ms: MOST_WAIT_MS, at: performance.now() }

  constructor(folder: string, journal: Journal) {
    this.#folder = folder
    this.#journal = journal
    journal.onScrub((scrub) => this.#blankOut(scrub))
  }

  get isWatched(): boolean {
    return this.#viewers > 0
  }

  /** Somebody watches the run until this aborts. */
  noteViewer(signal: AbortSignal): void {
    if (signal.aborted) return
    this.#viewers++
    signal.addEventListener('abort', () => this.#viewers--, { once: true })
  }

  /** For the history. The step does not wait for it, and does not mind if it cannot be had. */
  takeBeside(turn: Turn, step: number): void {
    if (step <= this.#closedStep) return
    this.#wanted = step
    this.#taking ??= (async () => {
      for (let next: number | undefined = step; next !== undefined; next = this.#stillWanted) {
        this.#wanted = undefined
        await this.#take(turn, next).catch(() => {})
      }
      this.#taking = undefined
      this.#changes.notify()
    })()
  }

  /** For the decider, and the history too. A page that cannot be drawn is shown as it last looked. */
  async takeNow(turn: Turn, step: number): Promise<Picture> {
    this.#wanted = undefined
    try {
      return await this.#take(turn, step)
    } catch (error) {
      if (!(error instanceof ActionError)) throw error
      return this.#last ?? blankPicture(VIEWPORT)
    }
  }

  /** For a step that leaves the page alone, and needs a picture only where the latest shows another page. */
  takeIfOutdated(turn: Turn, step: number): void {
    if (this.#isOutdated) this.takeBeside(turn, step)
  }

  /** This step is about to touch the page. A picture that is under way gets a moment, and is otherwise given up. */
  async makeWayFor(step: number, signal: AbortSignal): Promise<void> {
    const at = performance.now()
    const ms = Math.min(MOST_WAIT_MS, this.#deadlines.ms + (at - this.#deadlines.at) * WAITING_SHARE)
    const isDone = (): boolean => !this.#taking || this.#closedStep >= step - 1
    // Less than a picture takes would only be lost.
    if (ms > MOST_WAIT_MS / 4) await this.#changes.until(isDone, { timeoutMs: ms, signal })
    this.#deadlines = { ms: ms - (performance.now() - at), at: performance.now() }
    this.#closedStep = Math.max(this.#closedStep, step - 1)
  }

  /** The page is no longer as this step left it: the person has had it, or it was opened anew. */
  noteOtherPage(step: number): void {
    this.#closedStep = Math.max(this.#closedStep, step)
    this.#isOutdated = true
  }

  async settled(): Promise<void> {
    await this.#taking
    await this.#writes.settled
  }

  get #stillWanted(): number | undefined {
    return this.#wanted !== undefined && this.#wanted > this.#closedStep ? this.#wanted : undefined
  }

  async #take(turn: Turn, step: number): Promise<Picture> {
    const { observedText } = turn.workspace
    const picture = (this.#last = await takePicture(turn, { isUnread: observedText === '' }))
    if (step <= this.#closedStep || turn.signal.aborted) return picture
    this.#closedStep = step
    this.#isOutdated = false
    this.#changes.notify()
    this.#texts.set(step, observedText)
    for (const old of [...this.#texts.keys()].slice(0, -MOST_TEXTS)) this.#texts.delete(old)
    this.#write(step, picture, { type: 'picture', step })
    return picture
  }

  #blankOut(scrub: Scrub): void {
    for (const [step, text] of this.#texts) {
      if (scrub(text) === text) continue
      this.#texts.delete(step)
      const picture = step === 0 ? 'The picture of the start page' : `The picture of step ${step}`
      this.#write(step, blankPicture(VIEWPORT), {
        type: 'notice',
        text: `${picture} showed a secret, and is now blank.`,
      })
    }
  }

  #write(step: number, { data }: Picture, news: RunHappening): void {
    const write = (): Promise<void> => writeFile(picturePath(this.#folder, step), data, { mode: 0o600 })
    this.#writes.add(() => write().then(() => this.#journal.append(news))).catch(() => {})
  }
}
