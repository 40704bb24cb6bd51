import { z } from 'zod'
import { WebAddress } from './text/address.ts'
import { actionCommands, actionStreams } from './commands/actions.ts'
import { alertCommands, alertStreams } from './commands/alerts.ts'
import { batchCommands, batchStreams } from './commands/batches.ts'
import {
  fleetCommands,
  fleetStreams,
  localModelCommands,
  localModelStreams,
  mcpCommands,
} from './commands/connections.ts'
import { clientsOwn, type Contract, done, nothing, run, started } from './commands/contract.ts'
import { pdfCommands } from './commands/pdfs.ts'
import { recordingCommands, recordingStreams } from './commands/recordings.ts'
import { memoryCommands } from './commands/memory.ts'
import { routineCommands, routineStreams } from './commands/routines.ts'
import { scheduleCommands, scheduleStreams } from './commands/schedules.ts'
import { sessionCommands } from './commands/sessions.ts'
import { showingCommands, showingStreams } from './commands/showing.ts'
import { triggerCommands, triggerStreams } from './commands/triggers.ts'
import { historyCommands, historyStreams, upkeepCommands, upkeepStreams } from './commands/upkeep.ts'
import {
  Account,
  AccountUse,
  AddressOffer,
  CredentialOrigins,
  CredentialSecrets,
  CredentialSummary,
  ImportRow,
  LoginSummary,
  Terms,
  MAX_IMPORT_BYTES,
  Origin,
  SignInOffer,
  VaultName,
  VaultStatus,
} from './model/accounts.ts'
import { Permit, StandingApproval } from './model/approvals.ts'
import { RoutineKey } from './model/routines.ts'
import { Amendments, RunId, RunRequest, RunSummary } from './model/runs.ts'
import { RunEvent } from './model/runs/events.ts'
import { ModelChoice, ModelList, ModelServer, Provider, Settings } from './model/settings.ts'
import { PersonInput, ViewFrame, ViewState } from './model/view.ts'

const words = z.string().trim().max(20_000)
const named = z.object({ name: VaultName })
const csvFile = z.object({ base64: z.base64().max(Math.ceil(MAX_IMPORT_BYTES / 3) * 4, 'The file is over 5 MB') })

/** Every request that the engine answers. The window, the live view and the command line all go through these. */
export const commands = {
  'app.info': {
    input: nothing,
    output: z.object({
      version: z.string(),
      /** The one run that this connection may see, or null when it may see all. */
      onlyRunId: RunId.nullable(),
      onlyWatches: z.boolean(),
      /** What to install, when no browser was found. */
      browserProblem: z.string().nullable(),
    }),
    inLiveView: 'watching',
  },
  /** Starts the browser ahead of a run that is about to be asked for. */
  'browser.warm': { input: nothing, output: done },
  /** Keeps an engine that a command started from ending while this connection is open. Refused once it is ending. */
  'engine.hold': { input: nothing, output: done },
  /** Gives up the hold, once a run of this connection that is ending is over, and says whether the engine now ends. */
  'engine.release': { input: nothing, output: z.object({ ending: z.boolean() }) },

  'runs.start': {
    input: RunRequest.extend(clientsOwn),
    output: started,
  },
  'runs.startTour': { input: nothing, output: started },
  /** The new run asks before it repeats a write that may have gone through in this one. */
  'runs.again': { input: run.extend(Amendments.shape), output: started },
  /** Takes up an interrupted run, under the same id. Its events then go on, so follow them afresh. */
  'runs.resumeInterrupted': { input: run.extend(clientsOwn), output: started },
  /** Gives a resting run another goal, in the same browser and with what it knows. */
  'runs.followUp': {
    input: run.extend({ goal: RunRequest.shape.goal, endsWithClient: clientsOwn.endsWithClient }),
    output: started,
  },
  'runs.addresses': { input: run, output: started },
  /** Newest first. */
  'runs.list': { input: nothing, output: z.array(RunSummary) },
  /** Refused until the run has finished. */
  'runs.delete': { input: run, output: done },
  'runs.picture': {
    input: run.extend({ step: z.int().min(0) }),
    output: z.object({ base64: z.string() }),
    inLiveView: 'watching',
  },
  /**
   * Answers once the agent's step has unwound and input is accepted. With `teach`, it is recorded. With `lastToNeedRow`
   * too, it is what to do when a row is missing, in place of the steps up to that one.
   */
  'runs.takeControl': {
    input: run.extend({ teach: z.boolean().default(false), lastToNeedRow: z.string().optional() }),
    output: done,
    inLiveView: true,
  },
  'runs.handBack': { input: run.extend({ note: words.optional() }), output: done, inLiveView: true },
  /** Reaches the agent with its next decision, and answers it if it was asking. */
  'runs.message': { input: run.extend({ text: words.min(1) }), output: done, inLiveView: true },
  'runs.pause': { input: run, output: done, inLiveView: true },
  'runs.resume': { input: run, output: done, inLiveView: true },
  'runs.stop': { input: run, output: done, inLiveView: true },
  'runs.answerApproval': {
    input: run.extend({
      approvalId: z.uuid(),
      approved: z.boolean(),
      note: words.optional(),
      /** With an approval: do not ask again for this kind of write, or this button, on this site. */
      always: z.boolean().default(false),
      /** With an approval: one of the question's `permits`. */
      permit: Permit.optional(),
      /** The answer holds only for what the question lists, and nothing is remembered of it. */
      isFromPhone: z.boolean().optional(),
    }),
    output: done,
    inLiveView: true,
  },
  /** Goes on after the step at which a routine waits, which the person has done or which need not be. */
  'runs.skipStep': { input: run, output: done, inLiveView: true },
  /** Says whether a write whose outcome is unknown went through. */
  'runs.settleDoubt': { input: run.extend({ happened: z.boolean() }), output: done, inLiveView: true },
  /**
   * Keeps the sign-in or password that is given a name here, and forgets the rest. It works after the run has ended,
   * too.
   */
  'runs.answerOffer': {
    input: run.extend({ loginName: VaultName.optional(), credentialName: VaultName.optional() }),
    output: done,
  },
  /** With `account`, adds the address that is on offer to that one of its accounts. */
  'runs.answerAddressOffer': { input: run.extend({ origin: z.string(), account: VaultName.optional() }), output: done },
  /** Reopens a waiting run in a visible browser window, at the same address and with its cookies. */
  'runs.useRealWindow': { input: run, output: done, inLiveView: true },
  /** A CDP WebSocket to the run's tabs, for Playwright's `connectOverCDP` and the like. */
  'runs.openAutomationEndpoint': { input: run, output: z.object({ automationEndpoint: z.string() }) },
  /** Opens one of the run's downloads, or shows it in its folder, on the engine's machine. While the run goes on, `path` may be its name. */
  'runs.openDownload': { input: run.extend({ path: z.string(), reveal: z.boolean() }), output: done },

  /** Applied in the order sent, so a client need not wait for one answer before it sends the next. */
  'view.input': { input: run.extend({ input: PersonInput }), output: done, inLiveView: true },
  /** Copies or cuts the page's selection, and returns it for the person's own clipboard. */
  'view.copy': { input: run.extend({ cut: z.boolean() }), output: z.object({ text: z.string() }), inLiveView: true },

  'vault.status': { input: nothing, output: VaultStatus },
  /** Opens a locked vault, or sets the passphrase of one that needs it. */
  'vault.unlock': { input: z.object({ passphrase: z.string().min(1).max(1000) }), output: VaultStatus },

  /** With `url`, only the accounts that belong to its site, whose sign-in page is often on another subdomain. */
  'accounts.list': { input: z.object({ url: z.string().optional() }), output: z.array(Account), unredacted: true },
  /** What depends on that account, or on any. */
  'accounts.uses': { input: named.partial(), output: z.array(AccountUse) },
  /** The saved sign-in that a run of this routine would best start from. */
  'accounts.proposeFor': {
    input: z.object({ routine: RoutineKey }),
    output: z.object({ login: z.string().nullable() }),
    unredacted: true,
  },
  /** The account with whose password a step that names none would sign in at this site. */
  'accounts.forUser': {
    input: z.object({ url: z.string(), user: z.string().optional() }),
    output: z.object({ name: z.string().nullable() }),
    unredacted: true,
  },
  /** Finds or makes the account of this username at this origin. Refused if that has another password. */
  'accounts.store': {
    input: CredentialSecrets.omit({ totp: true }).extend({ origin: Origin, name: VaultName.optional() }),
    output: z.object({ name: z.string() }),
    unredacted: true,
  },
  /** The old name stays valid. */
  'accounts.rename': { input: named.extend({ to: VaultName }), output: done },
  /** Lets its password be typed at one more origin. */
  'accounts.addAddress': { input: named.extend({ origin: Origin }), output: done },
  /** Exchanges its password for the spare one. */
  'accounts.swapPasswords': { input: named, output: done },
  /** Copies the password to the clipboard of the desktop that the engine runs on. */
  'accounts.copyPassword': { input: named, output: done },
  /** Likewise, a secret that a page showed to a run. */
  'runs.copySecret': { input: z.object({ runId: RunId, index: z.int().min(0) }), output: done },
  'accounts.remove': { input: named, output: done },

  /** The `credentials` commands are about an account's password. */
  'credentials.list': {
    input: z.object({ url: z.string().optional() }),
    output: z.array(CredentialSummary),
    unredacted: true,
  },
  /** The password and the seed never leave the engine. */
  'credentials.username': { input: named, output: z.string(), unredacted: true },
  /** Refused when the name is taken. */
  'credentials.add': { input: CredentialSecrets.extend({ name: VaultName, origins: CredentialOrigins }), output: done },
  /** What is left out stays as it is. A null `totp` removes the seed. */
  'credentials.change': {
    input: named.extend({
      origins: CredentialOrigins.optional(),
      username: CredentialSecrets.shape.username.optional(),
      password: CredentialSecrets.shape.password.optional(),
      totp: CredentialSecrets.shape.totp.unwrap().optional(),
    }),
    output: done,
  },
  'credentials.remove': { input: named, output: done },
  /** Reads a password manager's export, and keeps nothing. */
  'credentials.previewImport': { input: csvFile, output: z.array(ImportRow), unredacted: true },
  /** Imports the chosen rows of the same file, under these names. */
  'credentials.import': {
    input: csvFile.extend({ rows: z.array(z.object({ row: z.int(), name: VaultName })) }),
    output: z.object({ imported: z.int() }),
  },

  /** The `logins` commands are about an account's saved sign-in, and its terms. */
  'logins.list': { input: z.object({ url: z.string().optional() }), output: z.array(LoginSummary), unredacted: true },
  'logins.setTerms': { input: named.extend({ terms: Terms }), output: done },
  'logins.forget': { input: named, output: done },

  'approvals.list': { input: nothing, output: z.array(StandingApproval) },
  'approvals.revoke': { input: z.object({ id: z.uuid() }), output: done },

  ...actionCommands,
  ...sessionCommands,
  ...historyCommands,
  ...pdfCommands,
  ...routineCommands,
  ...memoryCommands,
  ...recordingCommands,
  ...showingCommands,
  ...alertCommands,
  ...batchCommands,
  ...scheduleCommands,
  ...triggerCommands,
  ...mcpCommands,
  ...localModelCommands,
  ...fleetCommands,
  ...upkeepCommands,

  'settings.get': { input: nothing, output: Settings, unredacted: true },
  'settings.update': { input: Settings.partial(), output: Settings, unredacted: true },
  'settings.hasApiKey': { input: z.object({ provider: Provider }), output: z.boolean() },
  /** Null removes the key. */
  'settings.setApiKey': {
    input: z.object({ provider: Provider, apiKey: z.string().trim().min(1).nullable() }),
    output: done,
  },
  /** The models of the OpenAI-compatible server there, or else of an Ollama or LM Studio on this computer. */
  'settings.findModels': { input: z.object({ baseUrl: ModelChoice.shape.baseUrl }), output: z.array(ModelServer) },
  /** The provider's own list of the models that this key, or else the saved one, can use. */
  'settings.listModels': {
    input: z.object({ provider: Provider, baseUrl: ModelChoice.shape.baseUrl, apiKey: z.string().optional() }),
    output: ModelList,
  },
  /** Asks the model for one tool call, and fails with the reason if it cannot make one. */
  'settings.testModel': { input: z.object({ model: ModelChoice, apiKey: z.string().optional() }), output: done },
} as const satisfies Record<string, Contract>

/** Everything that a client can follow. Items are pulled one by one, so a slow client holds up nobody. */
export const streams = {
  /** The list, now and after each change. With `newest`, only the runs that are open and that many of the others. */
  'runs.watchList': { input: z.object({ newest: z.int().min(0).optional() }), output: z.array(RunSummary) },
  /**
   * A run's events from its first, in batches. It ends with the run, on the state `finished`. With `lastSteps`, the first
   * batch may lack the intents and outcomes of earlier steps.
   */
  'runs.events': {
    input: run.extend({ lastSteps: z.int().min(1).optional() }),
    output: z.array(RunEvent),
    inLiveView: 'watching',
  },
  /** What could be kept of the person's sign-in, now and after each change. */
  'runs.offer': { input: run, output: SignInOffer.nullable(), unredacted: true },
  /** An address that an account lacks. */
  'runs.addressOffer': { input: run, output: AddressOffer.nullable(), unredacted: true },
  /**
   * Opens the account's own browser profile at `url` in the operator's ordinary browser, and makes the account and the
   * profile if need be. It ends when that browser is closed, and leaving the stream closes it.
   */
  'accounts.signInWithBrowser': {
    input: z.object({ name: VaultName, url: WebAddress.optional() }),
    output: z.enum(['waiting', 'open']),
  },
  /** The newest frame, skipping those that the client was too slow for. It ends with the run. */
  'view.frames': { input: run, output: ViewFrame, inLiveView: 'watching' },
  'view.state': { input: run, output: ViewState, inLiveView: 'watching' },
  ...actionStreams,
  ...historyStreams,
  ...routineStreams,
  ...recordingStreams,
  ...showingStreams,
  ...alertStreams,
  ...batchStreams,
  ...scheduleStreams,
  ...triggerStreams,
  ...localModelStreams,
  ...fleetStreams,
  ...upkeepStreams,
} as const satisfies Record<string, Contract>

export type CommandName = keyof typeof commands
export type StreamName = keyof typeof streams
type Contracts = typeof commands & typeof streams

/** What a client sends. */
export type InputOf<Name extends keyof Contracts> = z.input<Contracts[Name]['input']>
/** What a handler gets, with defaults filled in. */
export type ParsedInputOf<Name extends keyof Contracts> = z.output<Contracts[Name]['input']>
export type OutputOf<Name extends keyof Contracts> = z.output<Contracts[Name]['output']>
