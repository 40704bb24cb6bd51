import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { erase } from '#main/base/store/files'
import { takePicture } from '#main/browser/observation/picture'
import type { PageDocument } from '#main/browser/tabs/page-document'
import { Turn } from '#main/browser/turn'

/** Scrolling and typing come in bursts, of which only the end is worth a picture. */
const PAUSE_MS = 200

export const keyframePath = (folder: string, keyframe: number): string => join(folder, `keyframe-${keyframe}.jpg`)

interface Shot {
  number: number
  data: Buffer
  document: PageDocument | undefined
}

/** A move's keyframe shows the page as the person saw it before that move, so one picture is always kept ready. */
export class Keyframes {
  readonly #turn: Turn
  readonly #folder: string
  readonly #written = new Map<number, Promise<void>>()
  #count = 0
  #ready: Shot | undefined
  #isOutdated = true
  #pausedFor: PageDocument | undefined
  #taking: { done: Promise<void>; abort(): void } | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(turn: Turn, folder: string) {
    this.#turn = turn
    this.#folder = folder
  }

  /** The page looks different now. */
  outdate({ atOnce = false } = {}): void {
    this.#isOutdated = true
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => void this.#refresh(), atOnce ? 0 : PAUSE_MS).unref()
  }

  /** This document may be showing a secret that the redactor does not know yet. A picture under way is given up. */
  pause(document: PageDocument): void {
    this.#pausedFor = document
    this.#taking?.abort()
  }

  resume(): void {
    this.#pausedFor = undefined
  }

  /**
   * The keyframe for a gesture that begins now in this document, unless that gives no picture. A move in the browser
   * itself is heard of once it has changed the page, and takes the last picture from before.
   */
  async claim(document: PageDocument | undefined): Promise<number | undefined> {
    const earlier = this.#ready
    if (document && (this.#isOutdated || earlier?.document !== document)) await this.#refresh()
    const shot = [this.#ready, earlier].find((each) => each && (!document || each.document === document))
    if (!shot) return undefined
    const written = this.#written.get(shot.number) ?? this.#write(shot)
    this.#written.set(shot.number, written)
    await written
    return shot.number
  }

  /** Deletes the keyframes of the gestures that came to nothing, or were folded into others. */
  async keepOnly(numbers: (number | null)[]): Promise<void> {
    const unused = [...this.#written.keys()].filter((number) => !numbers.includes(number))
    await Promise.allSettled(unused.map((number) => erase(keyframePath(this.#folder, number))))
  }

  async #refresh(): Promise<void> {
    const { workspace, signal } = this.#turn
    if (this.#pausedFor?.isAlive || signal.aborted) return
    if (!this.#taking) {
      const taking = new AbortController()
      const done = this.#take(new Turn(workspace, AbortSignal.any([signal, taking.signal])))
        .then(
          () => this.#isOutdated && this.outdate(),
          () => (this.#isOutdated = true),
        )
        .then(() => (this.#taking = undefined))
      this.#taking = { done, abort: () => taking.abort() }
    }
    await this.#taking.done
  }

  async #take(turn: Turn): Promise<void> {
    const { document } = turn.tab
    this.#isOutdated = false
    const { data } = await takePicture(turn, { isUnread: true })
    turn.signal.throwIfAborted()
    if (turn.tab.document === document) this.#ready = { number: ++this.#count, data, document }
  }

  async #write({ number, data }: Shot): Promise<void> {
    await mkdir(this.#folder, { recursive: true })
    await writeFile(keyframePath(this.#folder, number), data, { mode: 0o600 })
  }
}
