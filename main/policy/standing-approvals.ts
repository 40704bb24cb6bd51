import { randomUUID } from 'node:crypto'
import type { Store } from '#main/store/store'
import type { StandingApproval } from '#shared/approvals'

export type Button = Pick<StandingApproval, 'origin' | 'control' | 'reason'>

/** The buttons that the operator has approved for good. */
export class StandingApprovals {
  readonly #document: Store['approvals']

  constructor(document: Store['approvals']) {
    this.#document = document
  }

  list(): StandingApproval[] {
    return this.#document.data
  }

  covers({ origin, control, reason }: Button): boolean {
    return this.list().some((each) => each.origin === origin && each.control === control && each.reason === reason)
  }

  grant(button: Button): Promise<void> {
    const approval = { ...button, id: randomUUID(), createdAt: new Date().toISOString() }
    return this.#document.update((all) => (this.covers(button) ? all : [approval, ...all]))
  }

  revoke(id: string): Promise<void> {
    return this.#document.update((all) => all.filter((each) => each.id !== id))
  }
}
