import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { Host } from '#main/host'
import { layOut, type Page } from './layout.ts'
import { Answer, LIMITS } from './protocol.ts'

/** Why a PDF, or a value in it, cannot be read, in words for the operator. */
export class UnreadablePdf extends Error {}

export interface Pdf {
  name: string
  pages: Page[]
}

/** Reads each PDF in a process of its own, since a site has made it. The last is remembered for its next value. */
export class PdfReader {
  readonly #host: Pick<Host, 'startPdfProcess'>
  #last: { key: string; pdf: Pdf } | undefined

  constructor(host: Pick<Host, 'startPdfProcess'>) {
    this.#host = host
  }

  async read(path: string, signal: AbortSignal): Promise<Pdf> {
    const name = basename(path)
    const unreadable = (problem: string): UnreadablePdf => new UnreadablePdf(`"${name}" ${problem}`)
    const { size, ctimeMs } = await stat(path).catch(() => Promise.reject(unreadable('is no longer there.')))
    if (size > LIMITS.megabytes * 2 ** 20)
      throw unreadable(`is larger than the ${LIMITS.megabytes} MB that can be read.`)
    const key = JSON.stringify([path, size, ctimeMs])
    if (this.#last?.key === key) return this.#last.pdf

    const answer = await this.#ask(path, signal)
    if ('problem' in answer) throw unreadable(answer.problem)
    if (answer.pages.every((pieces) => pieces.length === 0))
      throw unreadable('has no text. It is a scan or a picture, and Wheelhouse cannot read those.')
    this.#last = { key, pdf: { name, pages: answer.pages.map(layOut) } }
    return this.#last.pdf
  }

  async #ask(path: string, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted()
    let settle!: (answer: Answer) => void
    const answered = new Promise<Answer>((resolve) => (settle = resolve))
    const child = this.#host.startPdfProcess({
      onMessage: (text) => settle(Answer.safeParse(JSON.parse(String(text))).data ?? { problem: 'is damaged.' }),
      onExit: () =>
        settle({ problem: `could not be read. It may need more than ${LIMITS.memoryMegabytes} MB of memory.` }),
    })
    const giveUp = (): void => settle({ problem: `takes more than ${LIMITS.seconds} seconds to read.` })
    const timer = setTimeout(giveUp, LIMITS.seconds * 1000)
    signal.addEventListener('abort', giveUp)
    child.send(path)
    const answer = await answered
    clearTimeout(timer)
    signal.removeEventListener('abort', giveUp)
    child.kill()
    signal.throwIfAborted()
    return answer
  }
}
