import { loadsDocument, type Response } from '#main/browser/network/held'
import type { Outgoing } from '#main/browser/network/outbox'
import type { Turn } from '#main/browser/turn'
import { distinct, taughtBy } from '#main/writes/likeness'
import { Looks } from '#main/writes/looks'
import { type Cause, inspect, type SortingContext, stagesAfter } from '#main/writes/sorting'
import { judge } from '#main/writes/verdict'
import { isSameKind, type TaughtWrite, type WriteAnswer, type WriteKind } from '#shared/model/runs/writes'
import type { Capture } from './capture.ts'

/** A gesture's time and that of the input which the page reports are read from two coarse clocks. */
const TOLERANCE_MS = 25
/** A sign-in goes on for this many gestures after its password was sent. */
const SIGN_IN_GESTURES = 3

interface Seen {
  actedAt: number
  kind: WriteKind
  page: string
  isDocument: boolean
  response?: Response
  answer?: WriteAnswer
}

const NO_SIGN_IN: { until: number; stages: SortingContext['signInStages'] } = { until: -1, stages: [] }

/** Notes the kinds of what the person's gestures write, and how each is answered. It holds none, and keeps no value. */
export class WriteWatch {
  readonly #turn: Turn
  readonly #captures: () => Capture[]
  readonly #looks = new Looks()
  readonly #seen: Seen[] = []
  #signIn = NO_SIGN_IN

  /** `captures` gives those so far, in the order of their time. */
  constructor(turn: Turn, captures: () => Capture[]) {
    this.#turn = turn
    this.#captures = captures
  }

  /** `onAnswer` hears when the site has answered a write. */
  async take(outgoing: Outgoing, onAnswer: () => void): Promise<void> {
    const { redactor, spentUrls } = this.#turn.workspace
    const count = this.#captures().length
    const context = {
      causeAt: (at: number) => this.#causeAt(at),
      typed: [],
      signInStages: count <= this.#signIn.until ? this.#signIn.stages : [],
      spentUrls,
    }
    const inspected = await inspect(outgoing, context)
    if (inspected?.sort === 'sign_in')
      this.#signIn = { until: count + SIGN_IN_GESTURES, stages: stagesAfter(inspected) }
    const { actedAt = null, pageUrl = '', scene } = inspected?.sender ?? {}
    if (inspected?.sort !== 'write' || actedAt === null) return outgoing.pass()
    const isDocument = loadsDocument(outgoing)
    const seen: Seen = { actedAt, isDocument, ...redactor.json({ kind: inspected.kind, page: pageUrl }) }
    this.#signIn = NO_SIGN_IN
    this.#seen.push(seen)
    this.#looks.noteScene(scene)
    void (await outgoing.send()).response.then((response) => {
      seen.response = response
      onAnswer()
    })
  }

  /** For when the page has come to rest. */
  async judgeAll(): Promise<void> {
    const answered = this.#seen.filter(({ response, answer }) => response && !answer)
    const lookFor = answered.length > 0 ? await this.#looks.take(this.#turn) : undefined
    const values = this.#captures().flatMap(({ action }) => (typeof action?.text === 'string' ? action.text : []))
    for (const seen of answered) {
      const { response, isDocument, page: pageUrl } = seen
      if (!response || response.kind === 'withdrawn') continue
      const facts = { response, isDocument, look: lookFor?.(''), wasOnSignInPage: false, taught: undefined }
      seen.answer = this.#turn.workspace.redactor.json(judge({ ...facts, variables: { values, pageUrl } }))
    }
  }

  /** Those of the input from `from` until just before `to`. `wasMended`: all were refused, and then sent again with success. */
  between(from: number, to: number): { writes: TaughtWrite[]; wasMended: boolean } {
    const own = this.#seen.filter(({ actedAt }) => actedAt >= from - TOLERANCE_MS && actedAt < to - TOLERANCE_MS)
    const isMended = ({ kind, actedAt, answer }: Seen): boolean =>
      answer?.outcome === 'refused' &&
      this.#seen.some(
        (later) => later.actedAt > actedAt && later.answer?.outcome === 'accepted' && isSameKind(later.kind, kind),
      )
    // The person saw the answer and went on, so one that was unclear is as good as vouched for.
    const writes = own.map(({ kind, page, answer }) =>
      taughtBy({ kind, page, reply: answer?.outcome === 'refused' ? undefined : answer?.reply }),
    )
    return { writes: distinct(writes), wasMended: own.length > 0 && own.every(isMended) }
  }

  #causeAt(actedAt: number): Cause {
    const { target, action } = this.#captures().findLast(({ at }) => at <= actedAt + TOLERANCE_MS) ?? {}
    const control = action?.type === 'click' ? (target?.name ?? '') : ''
    return { control, isLink: target?.role === 'link', isTyping: action?.type === 'type' }
  }
}
