import type { Session } from '#main/browser/session'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Gesture, PageSignal } from '#main/browser/tabs/page-signal'
import type { Tab } from '#main/browser/tabs/tab'
import { Turn } from '#main/browser/turn'
import type { Workspace } from '#main/browser/workspace'
import type { RecordedMove } from '#shared/model/recordings'
import { Answers } from './answers.ts'
import { BrowserWatch } from './browser-watch.ts'
import type { Capture } from './capture.ts'
import { Captures } from './captures.ts'
import { fold } from './fold.ts'
import { FrameFinder } from './frame-finder.ts'
import { Keyframes } from './keyframes.ts'
import { recordedMoves } from './moves.ts'
import { WriteWatch } from './write-watch.ts'

export { keyframePath } from './keyframes.ts'

/** The keys of a burst of typing come to one change. */
const TELLING_MS = 60
/** How long pages may take to hear of the start and the end. */
const CALLING_MS = 2000
/** How long the end waits for what comes of the last move. */
const LAST_ANSWER_MS = 5000

export interface RecorderOptions {
  /** Without it, no keyframes are taken. */
  keyframeFolder?: string
  /** Given all the moves so far, which are safe to write to disk. */
  onChange?(moves: RecordedMove[]): void
}

export interface Recorder {
  /** May be called twice, and after the browser has died. */
  stop(): Promise<RecordedMove[]>
}

class SessionRecorder implements Recorder {
  readonly started: Promise<unknown>
  readonly #workspace: Workspace
  readonly #options: RecorderOptions
  readonly #ending = new AbortController()
  readonly #signal: AbortSignal
  readonly #captures = new Captures()
  readonly #keyframes: Keyframes | undefined
  readonly #places: FrameFinder
  readonly #answers: Answers
  readonly #browser: BrowserWatch
  readonly #writes: WriteWatch
  readonly #dismiss: () => void
  readonly #pending = new Set<Promise<unknown>>()
  #isListening = true
  #telling: NodeJS.Timeout | undefined
  #stopped: Promise<RecordedMove[]> | undefined

  constructor(session: Session, options: RecorderOptions) {
    const workspace = (this.#workspace = session.workspace)
    this.#dismiss = session.listenToPerson({
      onSignal: (signal, from) => this.#onSignal(signal, from),
      onInput: (input) => this.#browser.onInput(input),
      onOutgoing: (outgoing) =>
        this.#writes.take(outgoing, () => this.#track(turn.settle().then(() => this.#writes.judgeAll()))),
    })
    this.#options = options
    this.#signal = AbortSignal.any([session.life, this.#ending.signal])
    const turn = new Turn(workspace, this.#signal)
    this.#keyframes = options.keyframeFolder ? new Keyframes(turn, options.keyframeFolder) : undefined
    this.#writes = new WriteWatch(turn, () => this.#captures.inOrder)
    this.#places = new FrameFinder(turn)
    this.#answers = new Answers(turn, () => this.#onRest())
    this.#browser = new BrowserWatch(workspace, this.#captures, {
      onCapture: (capture) => this.#take(capture),
      onDocument: () => this.#keyframes?.outdate(),
    })
    this.started = this.#briefly(this.#browser.ready, CALLING_MS)
  }

  stop(): Promise<RecordedMove[]> {
    return (this.#stopped ??= this.#stop())
  }

  async #stop(): Promise<RecordedMove[]> {
    await this.#briefly(this.#browser.stop(), CALLING_MS)
    this.#isListening = false
    this.#dismiss()
    await this.#briefly(Promise.all([this.#answers.finish(), ...this.#pending]), LAST_ANSWER_MS)
    await this.#briefly(Promise.all(this.#pending), LAST_ANSWER_MS)
    this.#ending.abort()
    await Promise.all(this.#pending)
    clearTimeout(this.#telling)
    const moves = this.#moves()
    await this.#keyframes?.keepOnly(moves.map(({ keyframe }) => keyframe))
    return moves
  }

  /** A page that hangs, shows a dialog or has gone is not waited for. */
  async #briefly(work: Promise<unknown>, timeoutMs: number): Promise<void> {
    await new Turn(this.#workspace, this.#signal).wait(work, timeoutMs).catch(() => {})
  }

  #onSignal(signal: PageSignal, document: PageDocument): void {
    const tab = this.#workspace.tabs.all.find(({ documents }) => documents.of(document.frameId) === document)
    if (!tab) return
    if (signal.kind === 'gesture') this.#onGesture(signal.gesture, document, tab)
    if (signal.kind === 'traversal') this.#browser.notePageTraversal(tab)
    if (signal.kind === 'popup') this.#browser.notePopup(tab)
    // The pointer has come into a frame, which a click may take away before it can be asked where it is.
    if (signal.kind === 'cursor') void this.#places.framesOf(document, tab)
    if (signal.kind === 'raw') {
      this.#captures.noteRaw(signal.event)
      if (signal.event.type !== 'focus') this.#keyframes?.outdate()
    }
  }

  #onGesture(gesture: Gesture, document: PageDocument, tab: Tab): void {
    const known = this.#captures.revise(gesture, document)
    const capture = known ?? this.#captures.begin(gesture, document, this.#browser.enter(tab, gesture.at))
    if (!known) {
      this.#take(capture)
      this.#track(this.#places.place(capture))
    }
    const isTyping = capture.action?.type === 'type'
    if (isTyping && capture.isDelicate && capture.isUnderWay) this.#keyframes?.pause(document)
    else this.#keyframes?.resume()
    if (isTyping || !capture.isUnderWay) this.#keyframes?.outdate()
    this.#workspace.changes.notify()
    this.#tell()
  }

  #take(capture: Capture): void {
    if (!this.#isListening) return
    this.#captures.add(capture)
    this.#answers.expect(capture)
    const claim = this.#keyframes?.claim(capture.document && capture.before.tab.document)
    if (claim) this.#track(claim.then((keyframe) => (capture.keyframe = keyframe)))
    this.#tell()
  }

  #onRest(): void {
    for (const document of this.#workspace.tabs.current.documents.all) document.call('lookAround').catch(() => {})
    this.#keyframes?.outdate({ atOnce: true })
    this.#tell()
  }

  #track(work: Promise<unknown>): void {
    const done: Promise<unknown> = work
      .catch(() => {})
      .finally(() => {
        this.#pending.delete(done)
        this.#tell()
      })
    this.#pending.add(done)
  }

  #moves(): RecordedMove[] {
    return recordedMoves(fold(this.#captures.inOrder), this.#writes, this.#workspace)
  }

  #tell(): void {
    if (!this.#options.onChange || this.#stopped) return
    this.#telling ??= setTimeout(() => {
      this.#telling = undefined
      this.#options.onChange?.(this.#moves())
    }, TELLING_MS)
  }
}

/** Records what the person does in this session from now on. */
export async function startRecorder(session: Session, options: RecorderOptions = {}): Promise<Recorder> {
  const recorder = new SessionRecorder(session, options)
  await recorder.started
  return recorder
}
