import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { Store } from '#main/base/store/store'
import type { StandingApproval } from '#shared/model/approvals'

export type Grant = Omit<StandingApproval, 'id' | 'createdAt'>
export type Button = Pick<StandingApproval, 'origin' | 'control' | 'reason' | 'routine'>

export const isSameStep = (one: Button['routine'], other: Button['routine']): boolean =>
  one?.id === other?.id && one?.version === other?.version && one?.stepId === other?.stepId

/** What the operator has approved for good. */
export class StandingApprovals {
  readonly #document: Store['approvals']

  constructor(document: Store['approvals']) {
    this.#document = document
  }

  list(): StandingApproval[] {
    return this.#document.data
  }

  /**
   * The approvals of a button. One for a routine's step holds whatever the button is called, since its name may contain
   * an input.
   */
  ofButton({ origin, control, routine }: Omit<Button, 'reason'>): StandingApproval[] {
    return this.list().filter(
      (each) =>
        each.scope === 'button' &&
        each.origin === origin &&
        (each.routine ? isSameStep(each.routine, routine) : each.control === control),
    )
  }

  covers(button: Button): boolean {
    return this.ofButton(button).some(({ reason, routine }) => routine !== undefined || reason === button.reason)
  }

  grant(grant: Grant): Promise<void> {
    const approval = { ...grant, id: randomUUID(), createdAt: new Date().toISOString() }
    const gist = ({ id: _id, createdAt: _at, ...rest }: StandingApproval): unknown => JSON.parse(JSON.stringify(rest))
    return this.#document.update((all) =>
      all.some((each) => isDeepStrictEqual(gist(each), gist(approval))) ? all : [approval, ...all],
    )
  }

  revoke(id: string): Promise<void> {
    return this.#document.update((all) => all.filter((each) => each.id !== id))
  }
}
