import type { Vault } from '#main/accounts/vault/vault'
import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { ParsedAction } from '#main/actions/parse'
import type { Decider } from '#main/agent/decider'
import type { Alerts } from '#main/alerts/alerts'
import type { Log } from '#main/base/store/log'
import type { Store } from '#main/base/store/store'
import type { BrowserPool } from '#main/browser/launch/pool'
import type { Profiles } from '#main/browser/profiles/profiles'
import type { Host } from '#main/host'
import type { SiteRules } from '#main/policy/site-rules'
import type { StandingApprovals } from '#main/policy/standing-approvals'
import type { Filing } from '#main/routines/filing/filing'
import type { Redactor } from '#main/secrets/redactor'
import type { LinkedProcedure } from '#shared/model/routines'
import type { RunSpec } from '#shared/model/runs'
import type { Offers } from '../sign-in/offers.ts'
import type { RunLogin } from '../sign-in/run-login.ts'
import type { BatchSessions } from './batch-sessions.ts'
import type { Slots } from './slots.ts'
import type { ResumeState } from './steps/resume-state.ts'
import type { StepLoopOptions } from './steps/step-loop.ts'

export interface RunServices {
  host: Host
  store: Store
  vault: Vault
  standingApprovals: StandingApprovals
  /** Absent where a sign-in cannot be kept. */
  offers?: Offers
  /** Absent on a worker, which keeps nothing from one run to the next. */
  filing?: Filing
  /** Absent on a worker too. */
  alerts?: Alerts
  redactor: Redactor
  browsers: BrowserPool
  /** Absent on a worker, to which no profile goes. */
  profiles?: Profiles
  customActions: CustomActions
  log: Log
  slots: Slots
  liveViewEndpoint: (runId: string) => string
  onStateChange: () => void
}

/** What is settled before a run begins. */
export interface RunSetup {
  id: string
  spec: RunSpec
  decider: Decider | null
  /** Of the routine, with its addresses as this run is to use them. */
  procedure?: LinkedProcedure
  /** Those of a fleet's job of fixed steps. */
  actions?: ParsedAction[]
  syncRemoteJournal?: StepLoopOptions['syncRemoteJournal']
  /** The addresses of its environment. */
  env?: Record<string, string>
  /** Those that an earlier try has found in the request. */
  secrets?: string[]
  /** What the operator is told as it begins. */
  notice?: string
  siteRules: SiteRules
  login: RunLogin
  /** For a row of a batch. */
  batch?: BatchSessions
  /** For an interrupted run that goes on. */
  past?: ResumeState
}
