import type { CredentialBroker } from '#main/accounts/credential-broker'
import type { Changes } from '#main/base/changes'
import type { PdfReader } from '#main/pdf/reader'
import type { Redactor } from '#main/secrets/redactor'
import type { RunSecrets } from '#main/secrets/run-secrets'
import type { Clock } from './clock.ts'
import type { KeyGuard } from './input/key-guard.ts'
import type { OwnInput } from './input/own-input.ts'
import type { Downloads } from './network/downloads.ts'
import type { Outbox } from './network/outbox.ts'
import type { Refs } from './refs.ts'
import type { Tabs } from './tabs/tabs.ts'

/** Where a session's agent may go. The person may go anywhere. */
export interface Boundary {
  /** Empty when every site is allowed. */
  readonly allowedOrigins: readonly string[]
  /** Whether a request to this address would leave the allowed origins. */
  blocksSendingTo(url: string): boolean
  /** Why the agent may neither load this address nor see a page of it. */
  whyBlocked(url: string): string | undefined
  /** Why a tab may not go to this address without the operator's permission. */
  whyMustAsk(url: string): string | undefined
  /** Whether signing in at this address needs the operator's permission. */
  isUnrelatedSite(url: string): boolean
}

/** A document that was not loaded. */
export interface BlockedLoad {
  reason: string
  isTab: boolean
}

/** The parts of a session that its drivers work on. */
export interface Workspace {
  /** Replaced when the session reopens in a real window. */
  tabs: Tabs
  /** Notified whenever a tab, a prompt, a document or a download changes. */
  readonly changes: Changes
  readonly clock: Clock
  readonly outbox: Outbox
  readonly downloads: Downloads
  readonly pdfs: PdfReader
  readonly refs: Refs
  readonly ownInput: OwnInput
  readonly keyGuard: KeyGuard
  readonly secrets: RunSecrets
  /** The same as `secrets.redactor`. */
  readonly redactor: Redactor
  readonly credentialBroker: CredentialBroker
  /** The text of the latest observation. Empty if that was only a glance. */
  observedText: string
  /** The documents that were blocked since the last action began. */
  readonly refusals: BlockedLoad[]
  /** Addresses whose opening was a write, which opening them again could repeat. */
  readonly spentUrls: Set<string>
  /** Why whoever drives now may not see a page of this address. */
  whyBlocked(url: string): string | undefined
}
