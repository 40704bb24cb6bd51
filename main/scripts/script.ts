import type { ParsedAction } from '#main/actions/parse'
import type { Result } from '#main/actions/pilot'
import { OutOfReach } from '#main/browser/element'
import { Gone } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Prompt } from '#shared/model/view'
import { answer, isAct, refusal, type Try, tryCall } from './calls.ts'
import { Clock } from './clock.ts'
import { WAITING_CALLS } from './limits.ts'
import type { CallAction } from './method.ts'
import type { Call, Reply, Sandbox } from './sandbox.ts'
import { World } from './world.ts'

const PAUSE_MS = 50
/** How long the first try of a call may take while others wait. Each further try gets that much longer. */
const SHARED_TRY_MS = 200
const MOST_MISSES = 3

/** What `helpers` holds. `values` and each output are JSON text. */
export interface Helpers {
  outputs: string[]
  params: Record<string, string>
  values: string
  env: Record<string, string>
}

interface Proposed {
  call: Call
  callAction: Extract<Try, CallAction>
  progress: 'none' | 'begun' | 'done'
}

/** A script under way. It answers the reads itself, and gives each action to whoever drives the run. */
export class Script {
  readonly #sandbox: Sandbox
  readonly #limitMs: number
  readonly #clock = new Clock()
  readonly #world = new World()
  readonly #waits = new WeakMap<Call, { since: number; tries: number; misses: number }>()
  #givens: Helpers | undefined
  #replies: Reply[] = []
  #proposed: Proposed | undefined
  #announced: Prompt | undefined

  constructor(sandbox: Sandbox, givens: Helpers, seconds: number) {
    this.#sandbox = sandbox
    this.#givens = givens
    this.#limitMs = seconds * 1000
  }

  /** Its last action was cut short half-way, and doing it again could do it twice. */
  get isInDoubt(): boolean {
    return this.#proposed?.progress === 'begun' && !this.#proposed.callAction.isRepeatable
  }

  /** Lets the script run on. Undefined means that it has neither asked for an action nor ended yet. */
  async advance(turn: Turn): Promise<ParsedAction | Sandbox['ending']> {
    const sandbox = this.#sandbox
    // An action that was proposed and never taken finds its target again, on the page as it is now.
    if (this.#proposed?.progress === 'done') await this.#conclude(turn, this.#proposed)
    this.#proposed = undefined
    const isAtRest = await sandbox.untilAtRest(turn.signal, Math.max(0, this.#msLeft(turn)))
    if (!isAtRest || this.#msLeft(turn) <= 0) sandbox.stop(`It reached its time limit of ${this.#limitMs / 1000} s.`)
    if (sandbox.calls.length > WAITING_CALLS) sandbox.stop(`It made more than ${WAITING_CALLS} calls at once.`)
    if (sandbox.ending) return sandbox.ending

    // A dialog is answered before the script hears of the click that opened it.
    const urgent = sandbox.calls.find(({ method }) => method.startsWith('dialog.'))
    if (urgent) return this.#serve(turn, [urgent])
    const news = this.#news(turn)
    if (news) sandbox.tell({ ...this.#world.describe(turn), now: this.#clock.read(turn), ...news })
    else if (sandbox.calls.length === 0) sandbox.stop('It waits for a promise that nothing can settle.')
    else return this.#serve(turn, sandbox.calls)
    return undefined
  }

  async hear(turn: Turn, result: Result): Promise<void> {
    const proposed = this.#proposed
    if (!proposed) return
    if ('error' in result) {
      const { status, error } = result
      const hasMovedOn = status === 'declined' && (error instanceof Gone || turn.tab !== result.before.tab)
      const isMiss =
        (hasMovedOn || error instanceof OutOfReach) && ++this.#waitOf(turn, proposed.call).misses < MOST_MISSES
      if (!isMiss) this.#reply(refusal(turn, proposed.call, error.message))
    } else {
      proposed.progress = 'done'
      await this.#conclude(turn, proposed)
    }
    this.#proposed = undefined
  }

  /** What its last action sent never left, so that action is not done after all. */
  noteWithheld(): void {
    if (this.#proposed) this.#proposed.progress = 'begun'
  }

  stop(): void {
    this.#sandbox.stop('Its run has gone on without it.')
  }

  #msLeft(turn: Turn): number {
    return this.#limitMs - this.#clock.read(turn)
  }

  #news(turn: Turn): object | undefined {
    const [givens, prompt, page] = [this.#givens, turn.tab.prompts.current, this.#world.idOf(turn.tab)]
    this.#givens = undefined
    if (givens) return { start: { ...givens, page } }
    if (prompt?.kind === 'dialog' && prompt !== this.#announced) {
      this.#announced = prompt
      return { dialog: { ...turn.workspace.redactor.json(prompt), page } }
    }
    return this.#replies.length > 0 ? { replies: this.#replies.splice(0) } : undefined
  }

  #waitOf(turn: Turn, call: Call): { since: number; tries: number; misses: number } {
    const wait = this.#waits.get(call) ?? { since: this.#clock.read(turn), tries: 0, misses: 0 }
    this.#waits.set(call, wait)
    return wait
  }

  /** Tries each call, but no action before those that were asked for earlier. */
  async #serve(turn: Turn, calls: Call[]): Promise<ParsedAction | undefined> {
    const firstAct = calls.find(isAct)
    for (const call of calls.filter((each) => each === firstAct || !isAct(each))) {
      if (this.#msLeft(turn) <= 0) break
      const outcome = await this.#try(turn, call, calls.length > 1)
      if (outcome && 'parsed' in outcome) return this.#propose(call, outcome)
      if (!outcome) continue
      this.#reply(outcome)
      return undefined
    }
    await turn.pause(PAUSE_MS)
    return undefined
  }

  async #try(turn: Turn, call: Call, isShared: boolean): Promise<Reply | CallAction | undefined> {
    const wait = this.#waitOf(turn, call)
    const waited = (): number => this.#clock.read(turn) - wait.since
    if (call.method === 'page.waitForTimeout')
      return waited() < Number(call.args[0]) ? undefined : { id: call.id, value: undefined }
    const [callMs, scriptMs] = [call.timeoutMs - waited(), this.#msLeft(turn)]
    // On abort, a pending try is dropped but not cancelled. So it is kept short, since the person may be driving by then.
    const most = Math.min(callMs, scriptMs, SHARED_TRY_MS * ++wait.tries * (isShared ? 1 : 5))
    const timeout = Math.max(SHARED_TRY_MS, most)
    const outcome = await tryCall(turn, this.#world.tab(call.page) ?? turn.tab, call, { timeout, callMs, scriptMs })
    if (!('notYet' in outcome)) return outcome
    if (waited() < call.timeoutMs) return undefined
    return refusal(turn, call, `Timeout ${call.timeoutMs}ms exceeded. ${outcome.notYet}`.trim(), 'TimeoutError')
  }

  /** Most of an action's time goes into waiting for the page afterwards. One that is cut short there is done. */
  #propose(call: Call, callAction: Proposed['callAction']): ParsedAction {
    const proposed: Proposed = (this.#proposed = { call, callAction, progress: 'none' })
    const { definition } = callAction.parsed
    const perform: typeof definition.perform = async (...args) => {
      proposed.progress = 'begun'
      const effect = await definition.perform(...args)
      proposed.progress = 'done'
      return effect
    }
    return { ...callAction.parsed, definition: { ...definition, perform } }
  }

  async #conclude(turn: Turn, { call, callAction }: Proposed): Promise<void> {
    if (callAction.isDetour) return
    // The action stands even if the page has moved on, and cannot say how it went.
    const value = await callAction.value?.(turn).catch(() => null)
    turn.signal.throwIfAborted()
    this.#reply(answer(turn, call, value))
  }

  #reply(reply: Reply): void {
    this.#sandbox.calls = this.#sandbox.calls.filter(({ id }) => id !== reply.id)
    this.#replies.push(reply)
  }
}
