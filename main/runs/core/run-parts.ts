import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { Pilot } from '#main/actions/pilot'
import { ActionError } from '#main/browser/errors'
import type { ProfileTurn } from '#main/browser/profiles/profiles'
import { PdfReader } from '#main/pdf/reader'
import { Policy } from '#main/policy/policy'
import { taughtToWrite } from '#main/routines/taught-writes'
import type { Redactor } from '#main/secrets/redactor'
import { RunSecrets } from '#main/secrets/run-secrets'
import { Permissions } from '#main/writes/permissions'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { ApprovalMode } from '#shared/model/approvals'
import type { RunSpec } from '#shared/model/runs'
import { failed, type Finished, interrupted } from '#shared/model/runs/endings'
import { downloadsOf, JOURNAL_VERSION } from '#shared/model/runs/events'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { keepShownSecrets } from '../history/shown-secrets.ts'
import { followPasswordChanges } from '../sign-in/password-changes.ts'
import type { RunLogin } from '../sign-in/run-login.ts'
import { SignIns } from '../sign-in/sign-ins.ts'
import { Doubts } from '../writes/doubts.ts'
import { Writes } from '../writes/writes.ts'
import { approvalModeOf } from './approvals/approval-mode.ts'
import { Approvals, type ApprovalsOptions } from './approvals/approvals.ts'
import { scriptQuestion } from './approvals/script-grant.ts'
import { Journal } from './journal.ts'
import { RunAlerts } from './run-alerts.ts'
import { RunBrowser } from './run-browser.ts'
import type { RunServices, RunSetup } from './run-setup.ts'
import { Limits } from './steps/limits.ts'
import { Pictures } from './steps/pictures.ts'
import { StepLoop } from './steps/step-loop.ts'
import { StepRecord } from './steps/step-record.ts'
import { Takeovers } from './takeovers.ts'

/** What a pilot is built from. */
export interface PilotParts {
  runId: string
  sessionId(): string
  spec: RunSpec
  customActions: CustomActions
  journal: Journal
  record: StepRecord
  pictures: Pictures
  redactor: Redactor
  alerts: RunAlerts
  /** Whether that is how the latest step ended. Nobody can say from there how to go on. */
  wasRejectedFromPhone: () => boolean
}

/** How the parts differ from one kind of run to another. */
export interface Wiring<OwnPilot extends Pilot> {
  createPilot(parts: PilotParts): OwnPilot
  /** Whether the run waits for the operator's word on a write in doubt. By default it does, unless approvals are off. */
  isAttended?: boolean
  /** An agent reads about a write that failed, and may put it right. */
  hasAgent?: true
  /** Having written is then no reason to end as interrupted. */
  cannotResume?: true
  onConsoleError?: (pilot: OwnPilot, text: string) => void
}

/** What the parts ask of the run that they belong to. None of it is called while they are being assembled. */
export interface RunCallbacks {
  waitIn: ApprovalsOptions['waitIn']
  takeControl: () => void
  end: (ending: Finished) => void
}

/** What one run is made of. */
export interface RunParts<OwnPilot extends Pilot> {
  spec: RunSpec
  pilot: OwnPilot
  journal: Journal
  secrets: RunSecrets
  redactor: Redactor
  record: StepRecord
  pictures: Pictures
  limits: Limits
  login: RunLogin
  signIns: SignIns
  approvals: Approvals
  writes: Writes
  doubts: Doubts
  loop: StepLoop
  browser: RunBrowser
  /** Its claim on its account's browser profile, if there is one. */
  profile: ProfileTurn | undefined
  takeovers: Takeovers
  alerts: RunAlerts
  /** Tells the operator. */
  notify: (text: string) => void
  /** Refreshes the run's login from its session. */
  checkpoint: () => void
  /** Settles its writes and its sign-in, and then closes its session. */
  closeBrowser: (status: Finished['status']) => Promise<void>
  /** The ending of a run that this error has stopped. */
  breakdown: (error: unknown) => Finished
}

/** Opens the journal, and wires the parts to each other. */
export function assembleRun<OwnPilot extends Pilot>(
  setup: RunSetup,
  services: RunServices,
  wiring: Wiring<OwnPilot>,
  { waitIn, takeControl, end }: RunCallbacks,
): RunParts<OwnPilot> {
  const { id: runId, spec, siteRules, login, past, syncRemoteJournal, procedure, batch } = setup
  const { store, vault, standingApprovals, customActions } = services
  const folder = store.runFolder(runId)
  const secrets = RunSecrets.of(services.redactor, setup)
  const { redactor } = secrets
  const journal = new Journal(folder, redactor, past?.events)
  const notify = (text: string): void => journal.append({ type: 'notice', text })
  journal.append(past ? { type: 'resumed' } : { type: 'created', version: JOURNAL_VERSION, spec })
  if (setup.notice) notify(setup.notice)

  const wasRejectedFromPhone = (): boolean => approvals.stepRejectedFromPhone === record.count
  const alerts = new RunAlerts({
    alerts: services.alerts,
    runId,
    spec,
    redactor,
    events: () => journal.events,
    reminderMinutes: () => store.settings.data.reminderMinutes,
    wasRejectedFromPhone,
  })
  const record = new StepRecord(journal, redactor, past)
  const limits = new Limits({
    spec,
    journal,
    record,
    maxCostUsd: spec.maxCostUsd ?? store.settings.data.maxCostUsd,
  })
  const signIns = new SignIns({
    runId,
    vault,
    redactor,
    offers: services.offers,
    siteRules,
    login,
    spec,
    procedure,
    journal,
  })

  const ofSteps = { spec, journal, record, pictures: new Pictures(folder, journal) }
  const sessionId = (): string => browser.session?.id ?? runId
  const pilot = wiring.createPilot({
    ...ofSteps,
    customActions,
    redactor,
    runId,
    sessionId,
    alerts,
    wasRejectedFromPhone,
  })
  const approvalMode = (): ApprovalMode => approvalModeOf(spec, login, vault.accounts)
  const terms = { ...spec, approvalMode, scriptQuestion: () => scriptQuestion(setup, vault) }
  const policy = new Policy(terms, siteRules, standingApprovals)
  const approvals = new Approvals({ waitIn, notify, learnsFromLiveView: spec.learnsFromLiveView })
  const trustsUntaughtSteps = (): boolean => spec.trustsUntaughtSteps === true && !login.hasIdentity
  const permissions = new Permissions({ approvalMode, trustsUntaughtSteps, standing: standingApprovals })
  const writes = new Writes({ spec, journal, redactor, permissions, approvals, siteRules, syncRemoteJournal })
  const isAttended = (): boolean => wiring.isAttended ?? approvalMode() !== 'all'
  const doubts = new Doubts({
    steps: record,
    writes: writes.record,
    pilot,
    isAttended,
    hasAgent: wiring.hasAgent ?? false,
  })
  const asking = { approvals, standing: standingApprovals, accounts: vault.accounts }
  const loop = new StepLoop({
    ...ofSteps,
    ...asking,
    pilot,
    siteRules,
    policy,
    limits,
    writes,
    doubts,
    syncRemoteJournal,
    onPageChanged: checkpoint,
  })

  const { onConsoleError } = wiring
  const profile = login.profile && services.profiles?.turn(login.profile, 'run')
  const browser = new RunBrowser(services.browsers, journal, past?.resumeAt ?? spec.url, {
    browser: spec.browser,
    expectsWrites: procedure !== undefined && taughtToWrite(procedure),
    takeLease: batch && (() => batch.takeLease()),
    leaseProfile: profile && ((choice, signal) => profile.lease(choice, () => login.assertProfileUsable(), signal)),
    downloadFolder: store.downloadFolder(runId),
    earlierDownloads: downloadsOf(journal.events),
    pdfs: new PdfReader(services.host),
    secrets,
    credentialBroker: signIns.credentialBroker,
    boundary: siteRules,
    siteState: login.state,
    liveViewEndpoint: services.liveViewEndpoint(runId),
    onNotice: notify,
    onPassword: (typed) => signIns.notePassword(typed),
    onOutgoing: (outgoing, workspace) => writes.take(outgoing, workspace),
    onConsoleError: onConsoleError && ((text) => onConsoleError(pilot, text)),
    onPersonTookOver: takeControl,
    onLost: (reason) => end(interrupted(reason)),
    onUnopened: (error) => end(breakdown(error)),
  })
  const takeovers = new Takeovers({ browser, journal, loop, signIns, writes })
  keepShownSecrets(folder, vault, secrets, journal)
  void followPasswordChanges(journal, secrets, vault.accounts)
  void journal.broken.then(({ message }) => end(interrupted(message)))

  function checkpoint(): void {
    if (browser.session) login.checkpoint(browser.session.workspace.tabs)
  }

  function closeBrowser(status: Finished['status']): Promise<void> {
    const heir = status === 'succeeded' ? batch : undefined
    const closed = browser.close(async (session) => {
      await writes.close()
      const news = await login
        .close(session?.workspace.tabs, status, { mayPassOn: heir !== undefined })
        .catch((error: unknown) => `The sign-in could not be saved. ${messageOf(error)}`)
      if (news) notify(news)
      return procedure && heir?.inheritFrom(login, procedure) ? (lease) => heir.keepLease(lease) : undefined
    })
    return closed.finally(() => profile?.end())
  }

  /** A run that has written, a resumed one that cannot get going, and one that finds the vault locked can be resumed. */
  function breakdown(error: unknown): Finished {
    if (!(error instanceof WheelhouseError || error instanceof ActionError))
      services.log.error({ err: error, runId }, 'A run broke')
    const hasWritten = !wiring.cannotResume && writes.record.all.some(mayHaveGoneThrough)
    const isResumable = hasWritten || record.isJustResumed || (kindOf(error) === 'unavailable' && record.count > 0)
    return (isResumable ? interrupted : failed)(messageOf(error), kindOf(error))
  }

  const parts = { ...ofSteps, pilot, redactor, limits, login, signIns, loop, browser, profile, takeovers }
  return { ...parts, alerts, secrets, approvals, writes, doubts, notify, checkpoint, closeBrowser, breakdown }
}
