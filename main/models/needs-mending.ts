import { WheelhouseError } from '#shared/errors'

type Flaw = 'key' | 'account' | 'server'

/** The model cannot answer until the operator has put something right, such as a key. The run waits, and asks again. */
export class NeedsMending extends WheelhouseError {
  readonly flaw: Flaw

  constructor(message: string, flaw: Flaw = 'server') {
    super('unavailable', message)
    this.flaw = flaw
  }
}
