import { type Recorder, startRecorder } from '#main/routines/record/capture/recorder'
import { lessonOf } from '#main/routines/record/lesson'
import type { RunState } from '#shared/model/runs'
import type { RunParts } from './run-parts.ts'

/** Hands a run's session to the person and back, and keeps what came of it: a sign-in, a lesson, downloads. */
export class Takeovers {
  readonly #parts: RunParts
  /** While a takeover is a lesson. `replaces`: it is of the step at which a routine waited. */
  #lesson: { recorder: Recorder; replaces: boolean } | undefined

  constructor(parts: RunParts) {
    this.#parts = parts
  }

  /** Returns the state that follows, unless the person drives already and no lesson starts. */
  async begin(state: RunState, teach: boolean): Promise<RunState | undefined> {
    const { spec, browser, signIns, writes } = this.#parts
    const startsLesson = teach && !this.#lesson && !spec.isDemonstration
    if (state.phase === 'takeover' && !startsLesson) return undefined
    const session = await browser.open()
    if (state.phase !== 'takeover') {
      writes.noteTakeover()
      signIns.beginTakeover(session)
      await session.handControlTo('person')
      browser.forgetStartPage()
    }
    const reason = state.phase === 'needs_person' || state.phase === 'takeover' ? state.reason : null
    if (startsLesson) this.#lesson = { recorder: await startRecorder(session), replaces: reason !== null }
    return { phase: 'takeover', reason, isRecorded: this.#lesson ? true : spec.isDemonstration }
  }

  async end(): Promise<void> {
    const { browser, signIns, loop, replayer, journal } = this.#parts
    const session = await browser.open()
    const lesson = this.#lesson
    this.#lesson = undefined
    const moves = await lesson?.recorder.stop()
    await session.handControlTo('agent')
    const signedIn = await signIns.endTakeover(session)
    loop.tell({ kind: 'takeover' })
    const replaced = lesson?.replaces ? replayer?.current : undefined
    const fix = moves && lessonOf(moves, replaced)
    if (fix) journal.append({ type: 'fix', fix })
    if (fix && replaced) replayer?.skip()
    journal.append({ type: 'handed_back', url: session.workspace.tabs.current.url, signedIn })
    browser.listDownloads()
  }

  /** For a run that ends while the person drives. */
  dropLesson(): void {
    this.#lesson?.recorder.stop().catch(() => {})
  }
}
