import { ActionError } from '#main/browser/errors'

/**
 * - `rejected`: the operator did not let it go. `withdrawn`: the page gave it up while it was held.
 * - `missing`: it was taught, and did not come.
 */
export type Fate = 'refused' | 'signed_out' | 'unknown' | 'rejected' | 'withdrawn' | 'missing'

/** A step's write did not come off. */
export class WriteFailure extends ActionError {
  readonly fate: Fate
  readonly step: number

  constructor(fate: Fate, step: number, message: string) {
    super(message)
    this.step = step
    this.fate = fate
  }
}
