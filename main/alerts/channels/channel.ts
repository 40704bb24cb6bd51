import { WheelhouseError } from '#shared/errors'
import type { Alert, DestinationKind, DestinationSettings } from '#shared/model/alerts'

/** A destination with its secrets. Its id outlasts a change of its settings. */
export type OpenDestination<Settings = DestinationSettings> = Settings & { id: string; name: string }

/** How alerts reach one kind of destination. */
export interface Channel<Settings> {
  /** Makes one attempt, and resolves once the server has taken the alert. Otherwise it rejects with a `SendFailure`. */
  send(destination: OpenDestination<Settings>, alert: Alert, signal: AbortSignal): Promise<void>
  /** For the Test button, where that has more to prove than `send` does. The destination may not be saved. */
  test?: Channel<Settings>['send']
}

export type Channels = { [Kind in DestinationKind]: Channel<Extract<DestinationSettings, { kind: Kind }>> }

/**
 * `not_taken`: it surely did not arrive, and is tried again. That includes a wrong password, which may be put right.
 * `refused`: the server will never take this alert. `unknown`: it may have arrived, and so is never sent again.
 */
export type SendOutcome = 'not_taken' | 'refused' | 'unknown'

/** Its message says what to change. */
export class SendFailure extends WheelhouseError {
  readonly outcome: SendOutcome
  /** How long the server has asked to be left alone. */
  readonly retryAfterMs: number | undefined
  /** It will not pass by itself. It is soon tried only seldom, since services lock out those who keep trying. */
  readonly isLasting: boolean

  constructor(outcome: SendOutcome, message: string, options: { retryAfterMs?: number; isLasting?: boolean } = {}) {
    super('failed', message)
    this.outcome = outcome
    this.retryAfterMs = options.retryAfterMs
    this.isLasting = options.isLasting ?? false
  }
}
