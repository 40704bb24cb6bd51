import { ActionError } from '#main/browser/errors'

/**
 * Why a write failed. `rejected`: the operator refused it. `withdrawn`: the page cancelled it while it was held.
 * `missing`: it was taught, and the page did not send it.
 */
export type Fate = 'refused' | 'signed_out' | 'unknown' | 'rejected' | 'withdrawn' | 'missing'

/** A step's write did not succeed. */
export class WriteFailure extends ActionError {
  readonly fate: Fate
  readonly step: number

  constructor(fate: Fate, step: number, message: string) {
    super(message)
    this.step = step
    this.fate = fate
  }
}
