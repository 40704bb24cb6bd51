import { randomUUID } from 'node:crypto'
import { SerialQueue } from '#main/base/queues'
import { ActionError, reasonOf } from '#main/browser/errors'
import { Observer } from '#main/browser/observation/observer'
import { Turn } from '#main/browser/turn'
import type { Policy } from '#main/policy/policy'
import type { ActionOffer } from '#shared/commands/actions'
import { WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { parseAction } from '../parse.ts'
import { performAction, type Plan, planAction } from '../perform.ts'

const LONGEST_CALL_SECONDS = 120

export interface Answer {
  ok: boolean
  report: string
}

/** One performance of a program's action. Until it is answered, that program works on the page in the step's turn. */
export class Call {
  readonly id = randomUUID()
  readonly #offer: ActionOffer
  readonly #policy: Policy
  readonly #turn: Turn
  readonly #over = new AbortController()
  readonly #work = new SerialQueue()
  #answer: Answer | undefined

  constructor(offer: ActionOffer, turn: Turn, policy: Policy) {
    this.#offer = offer
    this.#policy = policy
    this.#turn = new Turn(turn.workspace, AbortSignal.any([turn.signal, this.#over.signal]))
  }

  /** Undefined when the step's turn aborted first. By then, nothing more of the call reaches the page. */
  async ended(): Promise<Answer | undefined> {
    const { signal } = this.#turn
    const late = { ok: false, report: `It did not end within ${LONGEST_CALL_SECONDS} seconds.` }
    const cancelTimer = this.#turn.workspace.clock.after(LONGEST_CALL_SECONDS * 1000, () => this.end(late))
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve))
    cancelTimer()
    await this.#work.settled
    return this.#answer
  }

  end(answer: Answer): void {
    if (this.#turn.signal.aborted) return
    this.#answer = answer
    this.#over.abort(callIsOver())
  }

  act(action: Action): Promise<string> {
    return this.#inOrder(async (turn) => {
      const plan = await planAction(turn, parseAction(action), this.#policy)
      this.#admit(plan)
      const { report, lookup, handover } = await performAction(turn, plan)
      if (handover) throw new ActionError(`A handler cannot use ${action.type}. It returns, or throws.`)
      return lookup ?? report ?? ''
    })
  }

  observe(): Promise<string> {
    return this.#inOrder(async (turn) => (await new Observer().observe(turn)).text)
  }

  /** The operator is asked about the action as a whole, and a part may do no more than they were told. */
  #admit({ question, consequence, stakes, sentence }: Plan): void {
    const { name, consequential } = this.#offer
    if (question && (question.leavesFor !== undefined || stakes.files))
      throw new ActionError(`This needs approval as a step of its own: ${sentence}. ${question.reason}`)
    if (question && consequence && !consequential)
      throw new ActionError(`This needs approval: ${sentence}. ${consequence} Register ${name} as consequential.`)
  }

  #inOrder(work: (turn: Turn) => Promise<string>): Promise<string> {
    const turn = this.#turn
    return this.#work.add(async () => {
      try {
        turn.signal.throwIfAborted()
        return turn.workspace.redactor.text(await work(turn))
      } catch (error) {
        if (error instanceof WheelhouseError) throw error
        throw turn.signal.aborted ? callIsOver() : new WheelhouseError('failed', reasonOf(error))
      }
    })
  }
}

export function callIsOver(): WheelhouseError {
  return new WheelhouseError('failed', 'This action no longer has the page: it has ended, or was cut short.')
}
