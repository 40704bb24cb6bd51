import { type Setting, Showing } from '#main/routines/record/showing/showing'
import type { RecordedMove } from '#shared/model/recordings'
import type { RunState } from '#shared/model/runs'
import type { SignIns } from '../sign-in/sign-ins.ts'
import type { Writes } from '../writes/writes.ts'
import type { Journal } from './journal.ts'
import type { RunBrowser } from './run-browser.ts'
import type { StepLoop } from './steps/step-loop.ts'

export interface TakeoversOptions {
  browser: RunBrowser
  journal: Journal
  loop: StepLoop
  signIns: SignIns
  writes: Writes
}

/** What the person did during a takeover that was recorded. */
export interface Lesson {
  moves: RecordedMove[]
  /** The run was waiting for the person when it began, so it stands for the step that could not be done. */
  wasAskedFor: boolean
}

/** Hands a run's session to the person and back, and keeps what came of it: a sign-in, a lesson, downloads. */
export class Takeovers {
  readonly #options: TakeoversOptions
  #lesson: { showing: Showing; wasAskedFor: boolean } | undefined

  constructor(options: TakeoversOptions) {
    this.#options = options
  }

  /** While a lesson is recorded. */
  get showing(): Showing | undefined {
    return this.#lesson?.showing
  }

  /** Returns the state that follows, unless the person drives already and no lesson starts. With `teachAt`, one does. */
  async begin(state: RunState, teachAt?: Setting): Promise<RunState | undefined> {
    const { browser, signIns, writes } = this.#options
    const startsLesson = teachAt && !this.#lesson
    if (state.phase === 'takeover' && !startsLesson) return undefined
    const session = await browser.open()
    if (state.phase !== 'takeover') {
      writes.noteTakeover()
      signIns.beginTakeover(session)
      await session.handControlTo('person')
      browser.forgetStartPage()
    }
    const reason = state.phase === 'needs_person' || state.phase === 'takeover' ? state.reason : null
    if (startsLesson) this.#lesson = { showing: await Showing.start(session, teachAt), wasAskedFor: reason !== null }
    return { phase: 'takeover', reason, isRecorded: this.#lesson && true }
  }

  /** `onLesson` is called before the hand-back is journalled. */
  async end(onLesson?: (lesson: Lesson) => void): Promise<void> {
    const { browser, signIns, loop, journal } = this.#options
    const session = await browser.open()
    const recording = this.#lesson
    this.#lesson = undefined
    const lesson = recording && { moves: await recording.showing.stop(), wasAskedFor: recording.wasAskedFor }
    await session.handControlTo('agent')
    const signedIn = await signIns.endTakeover(session)
    journal.unsealMessages()
    loop.tell({ kind: 'takeover' })
    if (lesson) onLesson?.(lesson)
    journal.append({ type: 'handed_back', url: session.workspace.tabs.current.url, signedIn })
    browser.listDownloads()
  }

  /** For a run that ends while the person drives. */
  dropLesson(): void {
    this.#lesson?.showing.stop().catch(() => {})
  }
}
