import type { Turn } from '#main/browser/turn'
import { type Capture, snapshotOf } from './capture.ts'

/** Notes how the session stands once the page has come to rest after each capture. */
export class Answers {
  readonly #turn: Turn
  readonly #onRest: () => void
  readonly #open = new Set<Capture>()
  #settling: Promise<void> | undefined
  #isFinishing = false

  constructor(turn: Turn, onRest: () => void) {
    this.#turn = turn
    this.#onRest = onRest
    const stopListening = turn.workspace.changes.listen(() => this.#settle())
    turn.signal.addEventListener('abort', () => {
      stopListening()
      for (const capture of this.#open) capture.after = snapshotOf(turn.workspace)
    })
  }

  expect(capture: Capture): void {
    if (capture.document) capture.before.tab.traffic.beginAction()
    this.#open.add(capture)
    this.#settle()
  }

  /** Resolves when every capture has its answer. */
  async finish(): Promise<void> {
    this.#isFinishing = true
    this.#settle()
    while (this.#settling) await this.#settling
  }

  /** A page that has gone, or that a dialog has stopped, cannot say that its gesture is over. */
  #isOver({ isUnderWay, document, before }: Capture): boolean {
    return this.#isFinishing || !isUnderWay || !document?.isAlive || before.tab.prompts.isBlocking
  }

  #settle(): void {
    const turn = this.#turn
    if (this.#settling || turn.signal.aborted) return
    const over = [...this.#open].filter((capture) => this.#isOver(capture))
    if (over.length === 0) return
    this.#settling = turn
      .settle()
      .catch(() => {})
      .then(() => {
        this.#settling = undefined
        if (turn.signal.aborted) return
        for (const capture of over) {
          capture.after = snapshotOf(turn.workspace)
          this.#open.delete(capture)
        }
        this.#onRest()
        this.#settle()
      })
  }
}
