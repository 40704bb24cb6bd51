import type { Vault } from '#main/accounts/vault/vault'
import type { Alerts } from '#main/alerts/alerts'
import type { Log } from '#main/base/store/log'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { Host } from '#main/host'
import type { Environments } from '#main/routines/environments'
import type { Library } from '#main/routines/library'
import type { Redactor } from '#main/secrets/redactor'
import type { Batches } from '../batches/batches.ts'
import type { Clock } from './clock.ts'

export interface TriggerServices {
  host: Host
  runs: AllRuns
  batches: Batches
  library: Library
  environments: Environments
  vault: Vault
  alerts: Alerts
  redactor: Redactor
  log: Log
  clock: Clock
  engineUrl: string
}
