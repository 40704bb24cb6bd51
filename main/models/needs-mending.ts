import { WheelhouseError } from '#shared/errors'

/** The model cannot answer until the operator has put something right, such as a key. The run waits, and asks again. */
export class NeedsMending extends WheelhouseError {
  constructor(message: string) {
    super('unavailable', message)
  }
}
