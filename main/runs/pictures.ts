import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ActionError } from '#main/browser/errors'
import { blankPicture, type Picture, takePicture } from '#main/browser/picture'
import { VIEWPORT } from '#main/browser/pool'
import type { Turn } from '#main/browser/turn'
import { WheelhouseError } from '#shared/errors'
import type { Journal } from './journal.ts'

const picturePath = (folder: string, step: number): string => join(folder, `step-${step}.jpg`)

export async function readPicture(folder: string, step: number): Promise<{ base64: string }> {
  const base64 = await readFile(picturePath(folder, step), 'base64').catch((error: unknown) => {
    throw new WheelhouseError('usage', `Step ${step} has no picture.`, { cause: error })
  })
  return { base64 }
}

/** A run's pictures, taken beside its steps. When steps come faster than pictures can, only the latest gets one. */
export class Pictures {
  readonly #folder: string
  readonly #journal: Journal
  readonly #writes = new Set<Promise<void>>()
  #last: Picture | undefined
  #wanted: number | undefined
  #taking: Promise<void> | undefined

  constructor(folder: string, journal: Journal) {
    this.#folder = folder
    this.#journal = journal
  }

  /** For the history. The step does not wait for it, and does not mind if it cannot be had. */
  takeBeside(turn: Turn, step: number): void {
    this.#wanted = step
    this.#taking ??= (async () => {
      for (let next = this.#wanted; next !== undefined; next = this.#wanted) {
        this.#wanted = undefined
        await this.#take(turn, next).catch(() => {})
      }
      this.#taking = undefined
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

  async settled(): Promise<void> {
    await this.#taking
    await Promise.all(this.#writes)
  }

  async #take(turn: Turn, step: number): Promise<Picture> {
    const picture = (this.#last = await takePicture(turn))
    const write = writeFile(picturePath(this.#folder, step), picture.data, { mode: 0o600 })
      .then(() => this.#journal.append({ type: 'picture', step }))
      .catch(() => {})
      .finally(() => this.#writes.delete(write))
    this.#writes.add(write)
    return picture
  }
}
