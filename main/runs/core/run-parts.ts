import { join } from 'node:path'
import { ActionError } from '#main/browser/errors'
import { Policy } from '#main/policy/policy'
import { Replayer } from '#main/routines/interpreter/replayer'
import type { Redactor } from '#main/secrets/redactor'
import { RunSecrets } from '#main/secrets/run-secrets'
import { Permissions } from '#main/writes/permissions'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { ApprovalMode } from '#shared/model/approvals'
import type { RunSpec } from '#shared/model/runs'
import { failed, type Finished, interrupted } from '#shared/model/runs/endings'
import { JOURNAL_VERSION } from '#shared/model/runs/events'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { AgentPilot } from '../kinds/agent-pilot.ts'
import { ClientPilot } from '../kinds/client-pilot.ts'
import { ClientSession } from '../kinds/client-session.ts'
import { pilotOf } from '../kinds/pilots.ts'
import { followPasswordChanges } from '../sign-in/password-changes.ts'
import type { RunLogin } from '../sign-in/run-login.ts'
import { SignIns } from '../sign-in/sign-ins.ts'
import { Doubts } from '../writes/doubts.ts'
import { Writes } from '../writes/writes.ts'
import { Allowance } from './allowance.ts'
import { approvalModeOf } from './approval-mode.ts'
import { Approvals, type ApprovalsOptions } from './approvals.ts'
import { Journal } from './journal.ts'
import { Pictures } from './pictures.ts'
import type { Run } from './run.ts'
import { RunBrowser } from './run-browser.ts'
import type { RunServices, RunSetup } from './run-setup.ts'
import { scriptQuestion } from './script-grant.ts'
import { StepLoop } from './step-loop.ts'
import { StepRecord } from './step-record.ts'

/** What one run is made of. */
export interface RunParts {
  spec: RunSpec
  journal: Journal
  secrets: RunSecrets
  redactor: Redactor
  record: StepRecord
  allowance: Allowance
  login: RunLogin
  signIns: SignIns
  approvals: Approvals
  writes: Writes
  doubts: Doubts
  loop: StepLoop
  browser: RunBrowser
  replayer: Replayer | undefined
  clientSession: ClientSession | undefined
  /** Tells the operator. */
  notify: (text: string) => void
  /** Refreshes the run's login from its session. */
  checkpoint: () => void
  /** The ending of a run that this error has stopped. */
  breakdown: (error: unknown) => Finished
}

/** Opens the journal, and wires the parts to each other and to the run. Nothing calls the run before this returns. */
export function assembleRun(
  run: Run,
  setup: RunSetup,
  services: RunServices,
  waitIn: ApprovalsOptions['waitIn'],
): RunParts {
  const { id: runId, spec, siteRules, login, past, witness } = setup
  const { host, store, vault, standingApprovals, customActions } = services
  const folder = store.runFolder(runId)
  const secrets = RunSecrets.of(services.redactor, setup)
  const { redactor } = secrets
  const journal = new Journal(folder, redactor, past?.events)
  const notify = (text: string): void => journal.append({ type: 'notice', text })
  journal.append(past ? { type: 'resumed' } : { type: 'created', version: JOURNAL_VERSION, spec })
  if (setup.notice) notify(setup.notice)

  const record = new StepRecord(journal, redactor, past)
  const allowance = new Allowance({
    spec,
    journal,
    record,
    maxCostUsd: spec.maxCostUsd ?? store.settings.data.maxCostUsd,
  })
  // The practice site ends with its tour.
  const offers = spec.decider.kind === 'tour' ? undefined : services.offers
  const signIns = new SignIns({
    runId,
    vault,
    redactor,
    offers,
    siteRules,
    login,
    spec,
    procedure: setup.procedure,
    journal,
  })

  const ofSteps = { spec, journal, record, pictures: new Pictures(folder, journal) }
  const scripting = { host, env: setup.env ?? {}, signedInAt: () => login.origins }
  const sessionId = (): string => browser.session?.id ?? runId
  const pilot = pilotOf(setup, scripting, { ...ofSteps, customActions, runId, sessionId })
  const replayer = pilot instanceof Replayer ? pilot : undefined
  const clientSession =
    pilot instanceof ClientPilot ? new ClientSession(run, pilot, customActions, redactor) : undefined
  const approvalMode = (): ApprovalMode => approvalModeOf(spec, login, vault.accounts)
  const terms = { ...spec, approvalMode, scriptQuestion: () => scriptQuestion(setup, vault) }
  const policy = new Policy(terms, siteRules, standingApprovals)
  const approvals = new Approvals({ waitIn, notify, learnsFromLiveView: spec.learnsFromLiveView })
  const trustsUntaughtSteps = (): boolean => spec.trustsUntaughtSteps === true && !login.hasIdentity
  const permissions = new Permissions({ approvalMode, trustsUntaughtSteps, standing: standingApprovals })
  const writes = new Writes({ spec, journal, redactor, permissions, approvals, siteRules, witness })
  // A program is told of a doubt, and looks for itself.
  const isAttended = (): boolean =>
    !clientSession && (replayer ? spec.routine?.whenLost === 'ask' : approvalMode() !== 'all')
  const doubts = new Doubts({
    steps: record,
    writes: writes.record,
    pilot,
    isAttended,
    hasAgent: pilot instanceof AgentPilot,
  })
  const asking = { approvals, standing: standingApprovals, accounts: vault.accounts }
  const loop = new StepLoop({
    ...ofSteps,
    ...asking,
    pilot,
    siteRules,
    policy,
    allowance,
    writes,
    doubts,
    witness,
    onPageChanged: checkpoint,
  })

  const browser = new RunBrowser(services.browsers, journal, past?.resumeAt ?? spec.url, {
    browser: spec.browser,
    downloadFolder: store.settings.data.downloadFolder ?? join(folder, 'downloads'),
    secrets,
    credentialBroker: signIns.credentialBroker,
    boundary: siteRules,
    siteState: login.state,
    liveViewEndpoint: services.liveViewEndpoint(runId),
    onNotice: notify,
    onPassword: (typed) => signIns.notePassword(typed),
    onOutgoing: (outgoing, workspace) => writes.take(outgoing, workspace),
    onConsoleError: clientSession && ((text) => clientSession.consoleErrors.note(text)),
    onPersonTookOver: () => void run.takeControl().catch(() => {}),
    onLost: (reason) => void run.interrupt(reason),
    onUnopened: (error) => void run.end(breakdown(error)),
  })
  void followPasswordChanges(journal, secrets, vault.accounts)
  void journal.broken.then(({ message }) => run.interrupt(message))

  function checkpoint(): void {
    if (browser.session) login.checkpoint(browser.session.workspace.tabs)
  }

  /** A run that has written, a resumed one that cannot get going, and one that finds the vault locked can be resumed. */
  function breakdown(error: unknown): Finished {
    if (!(error instanceof WheelhouseError || error instanceof ActionError))
      services.log.error({ err: error, runId }, 'A run broke')
    const hasWritten = !clientSession && writes.record.all.some(mayHaveGoneThrough)
    const isResumable = hasWritten || record.isJustResumed || (kindOf(error) === 'unavailable' && record.count > 0)
    return (isResumable ? interrupted : failed)(messageOf(error), kindOf(error))
  }

  const parts = { spec, journal, redactor, record, allowance, login, signIns, loop, browser, replayer, clientSession }
  return { ...parts, secrets, approvals, writes, doubts, notify, checkpoint, breakdown }
}
