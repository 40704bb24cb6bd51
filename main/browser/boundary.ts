/** Where a session's agent may go. The person may go anywhere. */
export interface Boundary {
  /** Empty when every site is allowed. */
  readonly allowedOrigins: readonly string[]
  /** Whether a request's address is outside those. */
  blocksSendingTo(url: string): boolean
  /** Why the agent may neither load this address nor see a page of it. */
  whyBlocked(url: string): string | undefined
  /** Why a whole tab may not go there without the operator's leave. */
  whyMustAsk(url: string): string | undefined
  /** Whether it takes the operator's leave to sign in there. */
  isUnrelatedSite(url: string): boolean
}

/** A document that was not loaded. */
export interface Refusal {
  reason: string
  isTab: boolean
}
