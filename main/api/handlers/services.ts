import type { Vault } from '#main/accounts/vault/vault'
import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { Alerts } from '#main/alerts/alerts'
import type { Batches } from '#main/automation/batches/batches'
import type { Triggers } from '#main/automation/triggers/triggers'
import type { Store } from '#main/base/store/store'
import type { BrowserPool } from '#main/browser/launch/pool'
import type { Profiles } from '#main/browser/profiles/profiles'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { RemoteRuns } from '#main/fleet/client/remote-runs'
import type { Host } from '#main/host'
import type { LocalModels } from '#main/models/local/local-models'
import type { StandingApprovals } from '#main/policy/standing-approvals'
import type { Environments } from '#main/routines/environments'
import type { Filing } from '#main/routines/filing/filing'
import type { Library } from '#main/routines/library'
import type { Recordings } from '#main/routines/record/recordings/recordings'
import type { Retention } from '#main/runs/history/retention'
import type { Runs } from '#main/runs/runs'
import type { Offers } from '#main/runs/sign-in/offers'
import type { Redactor } from '#main/secrets/redactor'
import type { Lifetime } from '../lifetime.ts'
import type { McpAccess } from '../mcp/access.ts'
import type { Endpoints } from './launches.ts'

/** What the commands are carried out with. */
export interface Services extends Endpoints {
  host: Host
  store: Store
  vault: Vault
  alerts: Alerts
  standingApprovals: StandingApprovals
  offers: Offers
  redactor: Redactor
  browsers: BrowserPool
  profiles: Profiles
  localModels: LocalModels
  runs: Runs
  remote: RemoteRuns
  allRuns: AllRuns
  customActions: CustomActions
  library: Library
  filing: Filing
  environments: Environments
  recordings: Recordings
  batches: Batches
  retention: Retention
  triggers: Triggers
  lifetime: Lifetime
  mcpAccess: McpAccess
}
