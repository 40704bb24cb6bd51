import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { Changes } from '#main/base/changes'
import type { Session } from '#main/browser/session'
import { Turn } from '#main/browser/turn'
import type { ShowingView } from '#shared/commands/showing'
import { refuse, WheelhouseError } from '#shared/errors'
import { type Mark, sentenceOfMark } from '#shared/model/marks'
import type { RecordedMove } from '#shared/model/recordings'
import type { Procedure } from '#shared/model/routines'
import { endOf, type Slot, spliced } from '#shared/model/slots'
import type { Value } from '#shared/model/values'
import type { Scope } from '../../interpreter/scope.ts'
import { type Recorder, type RecorderOptions, startRecorder } from '../capture/recorder.ts'
import { withFileWork } from './file-marks.ts'
import { stepsShown } from './shown-steps.ts'

/** The routine that the person adds to, where they do, and the values that it has there. */
export interface Setting {
  procedure: Procedure
  slot: Slot
  values: Record<string, Value>
}

export const blankSetting = (url: string): Setting => ({
  procedure: { url, intent: '', parameters: [], steps: [] },
  slot: { field: 'steps', index: 0 },
  values: {},
})

interface PlacedMark {
  move: RecordedMove
  /** The move before it, as that was then. */
  after: RecordedMove | undefined
}

/** A click in a field and the typing that comes after a mark are one move, which then belongs after the mark. */
function timeOf({ move, after }: PlacedMark, done: RecordedMove[]): number {
  const now = done.find(({ id }) => id === after?.id)
  return now && !isDeepStrictEqual(now.action, after?.action) ? now.at - 0.5 : move.at
}

/** A person who shows a chore: what they do on the page, and the marks that they add between. */
export class Showing {
  /** For looking at the page while they drive. It ends with the showing. */
  readonly turn: Turn
  readonly #setting: Setting
  readonly #onChange: RecorderOptions['onChange']
  readonly #changes = new Changes()
  readonly #ending = new AbortController()
  readonly #recorder: Promise<Recorder>
  readonly #marks: PlacedMark[] = []
  #done: RecordedMove[] = []
  #view: ShowingView | undefined

  private constructor(session: Session, setting: Setting, options: RecorderOptions) {
    this.turn = new Turn(session.workspace, AbortSignal.any([session.life, this.#ending.signal]))
    this.#setting = setting
    this.#onChange = (moves) => options.onChange?.(moves)
    this.#recorder = startRecorder(session, {
      ...options,
      onChange: (moves) => {
        this.#done = moves
        this.#changed()
      },
    })
  }

  static async start(session: Session, setting: Setting, options: RecorderOptions = {}): Promise<Showing> {
    const showing = new Showing(session, setting, options)
    await showing.#recorder
    return showing
  }

  /** The values that the next step would have. */
  get scope(): Scope {
    return stepsShown(this.#moves(), this.#setting.values).scope
  }

  watch(signal: AbortSignal): AsyncIterable<ShowingView> {
    return this.#changes.follow(() => (this.#view ??= this.#look()), AbortSignal.any([signal, this.turn.signal]))
  }

  async mark(added: Mark): Promise<void> {
    this.turn.signal.throwIfAborted()
    const { mark: given, downloads } = await withFileWork(this.turn, added, this.scope)
    const { redactor } = this.turn.workspace
    const mark = redactor.json(given)
    const url = redactor.text(this.turn.tab.url)
    const move: RecordedMove = {
      id: mark.kind === 'end' ? randomUUID() : mark.step.id,
      mark,
      action: { type: mark.step.kind },
      sentence: sentenceOfMark(mark),
      at: Date.now(),
      url,
      urlAfter: url,
      expects: downloads ? { download: true } : {},
      downloads,
      keyframe: null,
      box: null,
      raw: [],
    }
    if (this.#marks.some((each) => each.move.id === move.id)) refuse('That step has been added already.')
    this.#marks.push({ move, after: this.#done.at(-1) })
    this.#changed()
  }

  unmark(): void {
    if (!this.#moves().at(-1)?.mark) refuse('What you did on the page can be left out in Review.')
    this.#marks.pop()
    this.#changed()
  }

  /** May be called twice, and after the browser has died. */
  async stop(): Promise<RecordedMove[]> {
    this.#ending.abort(new WheelhouseError('usage', 'This run is no longer being recorded.'))
    this.#done = await (await this.#recorder).stop()
    return this.#moves()
  }

  #moves(): RecordedMove[] {
    const marks = this.#marks.map((each) => ({ ...each.move, at: timeOf(each, this.#done) }))
    return [...this.#done, ...marks].sort((a, b) => a.at - b.at)
  }

  #look(): ShowingView {
    const { procedure, slot, values } = this.#setting
    const moves = this.#moves()
    const shown = stepsShown(moves, values)
    const steps = spliced(procedure.steps, slot, 0, shown.steps)
    const holderId = shown.open.at(-1)?.step.id
    return this.turn.workspace.redactor.json({
      procedure: { ...procedure, steps },
      slot: holderId ? endOf(steps, { holderId, field: 'steps' }) : { ...slot, index: slot.index + shown.steps.length },
      open: shown.open.map(({ step, item }) => ({ step, item })),
      latest: moves.slice(
        Math.max(
          0,
          moves.findLastIndex(({ mark }) => !mark),
        ),
      ),
    })
  }

  #changed(): void {
    this.#view = undefined
    this.#changes.notify()
    this.#onChange?.(this.#moves())
  }
}
