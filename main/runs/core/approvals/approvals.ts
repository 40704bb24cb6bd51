import { randomUUID } from 'node:crypto'
import { SerialQueue } from '#main/base/queues'
import type { ParsedInputOf } from '#shared/commands'
import { refuse } from '#shared/errors'
import type { RunState } from '#shared/model/runs'

export type ApprovalQuestion = Omit<Extract<RunState, { phase: 'needs_approval' }>, 'phase' | 'id'>
export type Answer = Omit<ParsedInputOf<'runs.answerApproval'>, 'runId' | 'approvalId'> & { isFromLiveView?: boolean }
/** Keeps what a yes allows from now on. */
type Keep = (answer: Answer) => Promise<void> | undefined

export interface ApprovalsOptions {
  /** Puts the run into this state, with its clock stopped and its slot free, until `answered` resolves. */
  waitIn(state: RunState, answered: Promise<unknown>, signal: AbortSignal): Promise<void>
  notify(text: string): void
  learnsFromLiveView?: boolean
}

const FOR_GOOD = {
  always: 'now and always',
  lookup: 'as only looking things up',
  run: 'with other ordinary changes in this run',
  site: 'with all ordinary changes on this site',
}

/** A run's questions to the operator, one at a time. The step that asks stays where it is until the answer comes. */
export class Approvals {
  /**
   * Whether an approval may teach the routine. One from a phone may not. Nor may one from the live view, unless the run
   * was started to allow that.
   */
  mayBeRemembered = true
  /** Whether the last approval also covers what its step goes on to send. On a phone, nobody sees that. */
  coversFollowUps = true
  /** The last step to get a no from a phone. */
  stepRejectedFromPhone: number | undefined
  readonly #options: ApprovalsOptions
  readonly #line = new SerialQueue()
  #open: { id: string; question: ApprovalQuestion; keep: Keep; resolve(answer: Answer | undefined): void } | undefined

  constructor(options: ApprovalsOptions) {
    this.#options = options
  }

  /** Undefined when the question has lapsed. Rejects when `signal` aborts. */
  ask(question: ApprovalQuestion, keep: Keep, signal: AbortSignal): Promise<Answer | undefined> {
    return this.#line.add(async () => {
      signal.throwIfAborted()
      const id = randomUUID()
      const answered = new Promise<Answer | undefined>((resolve) => (this.#open = { id, question, keep, resolve }))
      const lapse = (): void => void this.lapse()
      signal.addEventListener('abort', lapse)
      try {
        await this.#options.waitIn({ phase: 'needs_approval', id, ...question }, answered, signal)
        return await answered
      } finally {
        signal.removeEventListener('abort', lapse)
      }
    })
  }

  async answer(id: string, given: Answer): Promise<void> {
    const open = this.#open
    if (open?.id !== id) refuse('That action no longer waits for approval.')
    const { sentence, always, permits = [] } = open.question
    const { approved, permit, isFromPhone } = given
    if (isFromPhone && (permit || given.always)) refuse('An answer from a phone holds for one change only.')
    if (approved && permit && !permits.includes(permit)) refuse('That cannot be allowed for this change.')
    this.#open = undefined
    if (!approved && isFromPhone) this.stepRejectedFromPhone = open.question.step
    if (approved) {
      this.coversFollowUps = !isFromPhone
      if (isFromPhone || (given.isFromLiveView && !this.#options.learnsFromLiveView)) this.mayBeRemembered = false
    }
    const answer = {
      ...given,
      always: approved && given.always && always !== null,
      permit: approved ? permit : undefined,
    }
    const beyond = answer.permit ?? (answer.always && 'always')
    const how = beyond ? `, ${FOR_GOOD[beyond]}` : isFromPhone ? ', from your phone' : ''
    this.#options.notify(`You ${approved ? 'approved' : 'rejected'}${how}: ${sentence}`)
    try {
      await open.keep(answer)
    } finally {
      open.resolve(answer)
    }
  }

  /** Withdraws the open question unanswered. False if none was open. */
  lapse(): boolean {
    const open = this.#open
    this.#open = undefined
    open?.resolve(undefined)
    return open !== undefined
  }
}
