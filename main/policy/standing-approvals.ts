import { randomUUID } from 'node:crypto'
import type { Store } from '#main/store/store'
import type { StandingApproval } from '#shared/approvals'

export type Button = Pick<StandingApproval, 'origin' | 'control' | 'reason' | 'routine'>

/** The buttons that the operator has approved for good. */
export class StandingApprovals {
  readonly #document: Store['approvals']

  constructor(document: Store['approvals']) {
    this.#document = document
  }

  list(): StandingApproval[] {
    return this.#document.data
  }

  /** One for a routine's step holds whatever the button is called, since a parameter may be part of that. */
  covers({ origin, control, reason, routine }: Button): boolean {
    const isSameStep = ({ id, version, stepId }: NonNullable<Button['routine']>): boolean =>
      id === routine?.id && version === routine.version && stepId === routine.stepId
    return this.list().some(
      (each) =>
        each.origin === origin &&
        each.reason === reason &&
        (each.routine ? isSameStep(each.routine) : each.control === control),
    )
  }

  grant(button: Button): Promise<void> {
    const approval = { ...button, scope: 'button' as const, id: randomUUID(), createdAt: new Date().toISOString() }
    return this.#document.update((all) => (this.covers(button) ? all : [approval, ...all]))
  }

  revoke(id: string): Promise<void> {
    return this.#document.update((all) => all.filter((each) => each.id !== id))
  }
}
