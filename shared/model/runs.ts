import { z } from 'zod'
import { ErrorKind } from '../errors.ts'
import { StartAddress, WebAddress } from '../text/address.ts'
import { VaultName } from './accounts.ts'
import { Action } from './actions.ts'
import { ApprovalMode, Permit, StandingApproval } from './approvals.ts'
import { Box } from './geometry.ts'
import { MissingRow } from './missing-rows.ts'
import { ResultSchema } from './results.ts'
import { ParameterValues, RoutineId, RoutineKey, RoutineVersion } from './routines.ts'
import { SentValue, Write, WriteRequest } from './runs/writes.ts'
import { MaxCost, MaxMinutes, MaxSteps, ModelChoice } from './settings.ts'
import { MAX_STEPS, Step } from './steps.ts'

export const RunId = z.uuid()

export const Driver = z.enum(['agent', 'person'])
export type Driver = z.infer<typeof Driver>

const ModelDecider = z.object({ kind: z.literal('model'), model: ModelChoice })
const EndpointDecider = z.object({ kind: z.literal('endpoint'), baseUrl: WebAddress })
/** The scripted guide of the tour. */
const TourDecider = z.object({ kind: z.literal('tour') })
/** For a routine that needs none, and for a demonstration. */
const NoDecider = z.object({ kind: z.literal('none') })

export const DeciderChoice = z.discriminatedUnion('kind', [ModelDecider, EndpointDecider, TourDecider, NoDecider])
export type DeciderChoice = z.infer<typeof DeciderChoice>

export const Viewport = z.enum(['desktop', 'mobile'])
export type Viewport = z.infer<typeof Viewport>

/** Only a hidden browser heeds `viewport`. */
const OwnBrowser = z.object({ kind: z.enum(['hidden', 'window']), viewport: Viewport.optional() })
export type OwnBrowser = z.infer<typeof OwnBrowser>
/** Without `cdpUrl` it is the operator's everyday browser, in which they have switched remote debugging on. */
const AttachedBrowser = z.object({
  kind: z.literal('attached'),
  cdpUrl: z.url({ protocol: /^(http|ws)s?$/ }).optional(),
})

export const REMOTE_DEBUGGING_PAGE = 'chrome://inspect/#remote-debugging'

export const BrowserChoice = z.discriminatedUnion('kind', [OwnBrowser, AttachedBrowser])
export type BrowserChoice = z.infer<typeof BrowserChoice>

export const Vision = z.enum(['always', 'auto', 'off'])
export type Vision = z.infer<typeof Vision>

/** A program that has started a run. */
export const RunClient = z.object({
  name: z.string().trim().min(1).max(100),
  /** It is not the operator, and so is held to the terms of the accounts that it uses. */
  isLimited: z.boolean().default(false),
})
export type RunClient = z.infer<typeof RunClient>

/** How long a run may wait for you at one time, before it stops. */
export const WaitMinutes = z
  .number('Give the minutes that a run may wait as a number')
  .positive('A run must be allowed to wait for more than 0 minutes')
  .max(7 * 24 * 60, 'A run may wait for a week at most')

/** What a client asks for. The decider and the limits default to the operator's settings. */
export const RunRequest = z.object({
  goal: z.string().trim().min(1, 'Say what the agent should do').max(20_000),
  url: StartAddress,
  decider: DeciderChoice.optional(),
  browser: BrowserChoice.default({ kind: 'hidden' }),
  vision: Vision.default('auto'),
  approve: ApprovalMode.default('ask'),
  /** `all` holds only while the run is nobody's, and turns into `ask` once it is signed in. */
  asksOnceSignedIn: z.boolean().optional(),
  /** While the run is nobody's, a routine's step with no record may make ordinary changes. */
  trustsUntaughtSteps: z.boolean().optional(),
  /** The operator has no window, so a yes in the run's own live view teaches a routine's step as one in the window does. */
  learnsFromLiveView: z.boolean().optional(),
  /** You have started it in the window, and so hear of its failure there, and not at the destinations of alerts. */
  isFromWindow: z.boolean().optional(),
  /** The run ends at its first write, which is listed and not sent. */
  rehearse: z.boolean().optional(),
  /** Of the runs that this one repeats. One that may have gone through is asked about before it is sent again. */
  earlierWrites: z.array(Write).optional(),
  /** The run that it repeats. The writes of all other tries of that one count as earlier too. */
  retryOf: RunId.optional(),
  maxSteps: MaxSteps.optional(),
  maxMinutes: MaxMinutes.optional(),
  maxCostUsd: MaxCost.optional(),
  /** At one of those three limits, the run fails, or waits for Resume, which starts the count afresh. */
  atLimit: z.enum(['fail', 'ask']).default('fail'),
  /** Without it, the run waits for as long as it takes. */
  waitMinutes: WaitMinutes.optional(),
  /** Empty allows every site. */
  allowOrigins: z.array(WebAddress).default([]),
  /** Absolute paths of the only files that the run may upload. */
  allowFiles: z.array(z.string()).default([]),
  /** The account to start signed in as. If it has no saved sign-in yet, one that the run makes is kept. */
  login: VaultName.nullable().default(null),
  /** Whether the run, once signed in, asks before it goes to an unrelated site. */
  asksBeforeLeaving: z.boolean().default(false),
  client: RunClient.optional(),
  /** It is sent to the workers, with its login and these credentials. Their server decides for it. */
  fleet: z.object({ credentials: z.array(z.string()).default([]) }).optional(),
  resultSchema: ResultSchema.optional(),
  /** Taken as a routine's are, in place of the decider's. The goal is then only the run's title. */
  steps: z.array(Step).max(MAX_STEPS).optional(),
  /** Having met its goal or given up, the run rests this long, with its browser open for a follow-up. */
  restMinutes: MaxMinutes.optional(),
})
export type RunRequest = z.infer<typeof RunRequest>

const replayOptions = {
  values: ParameterValues.default({}),
  environment: z.string().nullable().default(null),
  /** Whether the decider may look for a target that is not found. */
  heals: z.boolean().default(false),
  /** At a step that cannot be done, the run fails, or waits for the person. */
  whenLost: z.enum(['fail', 'ask']).default('fail'),
  /** What started it, if not the operator. */
  startedBy: z.enum(['schedule', 'folder', 'address', 'batch']).optional(),
  /** Which of its routine's triggers. One may keep failing while another works. */
  triggerId: z.uuid().optional(),
  /** The rows of one batch share the files that they replace. */
  batchId: z.uuid().optional(),
}

/** A run of a routine. It has a decider only if it heals, or has a goal among its steps. */
export const ReplayRequest = RunRequest.omit({ goal: true, steps: true, restMinutes: true, resultSchema: true }).extend(
  {
    routine: RoutineKey,
    version: z.int().min(1).optional(),
    /** Another start page. The routine's other addresses on the same site move with it. */
    url: WebAddress.optional(),
    /** In which dates in words are read. The default is this machine's. */
    timeZone: z.string().optional(),
    ...replayOptions,
  },
)
export type ReplayRequest = z.infer<typeof ReplayRequest>

/** Its `values` are as the steps use them: a date is a day, and no longer words. */
export const ReplaySpec = z.object({
  id: RoutineId,
  name: z.string(),
  version: z.int(),
  /** The start page, if another was asked for. */
  startsAt: z.string().optional(),
  timeZone: z.string().optional(),
  /** The routines that it calls, at the versions that it keeps to. */
  called: z.array(RoutineVersion).optional(),
  ...replayOptions,
})
export type ReplaySpec = z.infer<typeof ReplaySpec>

/** The steps of a routine that are played before a recording begins, to get to the place where it adds more. */
const LeadUp = z.object({ values: ParameterValues })

/** Where a run's steps come from. */
export const RunSource = z.discriminatedUnion('kind', [
  /** An agent works toward the goal. */
  z.object({ kind: z.literal('goal') }),
  /** A saved routine is replayed. */
  z.object({ kind: z.literal('routine'), routine: ReplaySpec }),
  /** A program has given all the steps at the start. Those of a fleet's job stay with the job. */
  z.object({ kind: z.literal('steps'), steps: RunRequest.shape.steps }),
  /** A program sends one step at a time. The run closes after `idleMs` without a request. */
  z.object({ kind: z.literal('program'), idleMs: z.int() }),
  /** The person drives, and is recorded. Programs know this kind by `isDemonstration`. */
  z.object({ kind: z.literal('recording'), isDemonstration: z.literal(true), leadUp: LeadUp.optional() }),
])
export type RunSource = z.infer<typeof RunSource>
export type RunKind = RunSource['kind']

export const routineOf = (source: RunSource): ReplaySpec | undefined =>
  source.kind === 'routine' ? source.routine : undefined

/** The values of the inputs of the routine that it plays, wholly or in part. */
export const inputsOf = (source: RunSource): ParameterValues =>
  (source.kind === 'recording' ? source.leadUp : routineOf(source))?.values ?? {}

/** What every kind of run has. Redaction may have left its addresses no longer valid. */
const RunOptions = RunRequest.omit({ steps: true }).extend({
  url: z.string(),
  decider: z.discriminatedUnion('kind', [
    ModelDecider.extend({ model: ModelChoice.extend({ baseUrl: z.string().optional() }) }),
    EndpointDecider.extend({ baseUrl: z.string() }),
    TourDecider,
    NoDecider,
  ]),
  browser: z.discriminatedUnion('kind', [OwnBrowser, AttachedBrowser.extend({ cdpUrl: z.string().optional() })]),
  allowOrigins: z.array(z.string()),
  maxSteps: MaxSteps,
  maxMinutes: MaxMinutes,
  login: z.string().nullable().default(null),
})

/** A spec as journals and programs have it: one object for all kinds, which earlier releases did not tag. */
const StoredSpec = RunOptions.extend({
  kind: z.enum(RunSource.options.map(({ shape }) => shape.kind.value)).optional(),
  routine: ReplaySpec.optional(),
  steps: RunRequest.shape.steps,
  idleMs: z.int().optional(),
  isDemonstration: z.literal(true).optional(),
  leadUp: LeadUp.optional(),
})

function kindOfUntagged(spec: z.infer<typeof StoredSpec>): RunKind {
  if (spec.isDemonstration) return 'recording'
  if (spec.idleMs !== undefined) return 'program'
  if (spec.routine) return 'routine'
  return spec.steps || (spec.fleet && spec.decider.kind === 'none') ? 'steps' : 'goal'
}

/** A request with every choice made, as it is kept. */
export type RunSpec = z.infer<typeof RunOptions> & RunSource
export const RunSpec = StoredSpec.overwrite((spec) => ({ ...spec, kind: spec.kind ?? kindOfUntagged(spec) })).refine(
  (spec) => RunSource.safeParse(spec).success,
  'A field that this kind of run needs is missing',
) as z.ZodType<RunSpec, z.input<typeof StoredSpec>>

/** What is to differ when a run is run again. */
export const Amendments = z
  .object({
    goal: RunRequest.shape.goal,
    url: WebAddress,
    values: ParameterValues,
    approve: ApprovalMode,
    rehearse: z.boolean(),
    browser: BrowserChoice,
    login: VaultName.nullable(),
  })
  .partial()
export type Amendments = z.infer<typeof Amendments>

export const Usage = z.object({
  modelCalls: z.int(),
  inputTokens: z.int(),
  /** The part of `inputTokens` that the provider read from its cache. */
  cachedTokens: z.int(),
  outputTokens: z.int(),
  /** Null when the model's price is not known. */
  costUsd: z.number().nullable(),
})
export type Usage = z.infer<typeof Usage>

export const NO_USAGE: Usage = { modelCalls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: null }

export function addUsage(total: Usage, more: Usage): Usage {
  return {
    modelCalls: total.modelCalls + more.modelCalls,
    inputTokens: total.inputTokens + more.inputTokens,
    cachedTokens: total.cachedTokens + more.cachedTokens,
    outputTokens: total.outputTokens + more.outputTokens,
    costUsd: more.costUsd === null ? total.costUsd : (total.costUsd ?? 0) + more.costUsd,
  }
}

export const Ending = z.object({
  status: z.enum(['succeeded', 'failed', 'stopped', 'interrupted']),
  /** Whether the ending was checked against the site. Without that, a run that succeeded is unconfirmed, and not Done. */
  verified: z.boolean(),
  result: z.string().nullable(),
  error: z.string().nullable(),
  errorKind: ErrorKind.nullable(),
})
export type Ending = z.infer<typeof Ending>

export const RunState = z.discriminatedUnion('phase', [
  /** With a `reason`, it waits for its account's browser profile, and not for a place. */
  z.object({ phase: z.literal('queued'), reason: z.string().optional() }),
  z.object({ phase: z.literal('running') }),
  z.object({ phase: z.literal('paused') }),
  /** Ends with Take control, or with a message that answers the agent. */
  z.object({
    phase: z.literal('needs_person'),
    reason: z.string(),
    /**
     * Absent when the agent itself asks. `model`: mend the key or the account, then resume. `stuck`: it goes in circles.
     * `doubt`: a write or an action may have gone through, and the run stays here until `runs.settleDoubt`. `lost`: a routine's step cannot
     * be done. `step`: a routine's step is the person's to do. `runs.skipStep` goes on from the last two.
     * `limit`: it has used its steps, time or money, and resuming starts the count afresh. `account`: the run may be signed in
     * as another user than its routine's, and resuming goes on as that one. `browser`: the site refuses the run's browser.
     */
    cause: z.enum(['model', 'stuck', 'doubt', 'lost', 'step', 'limit', 'account', 'browser']).optional(),
    /** Those that are in doubt. */
    writes: z.array(Write).optional(),
    /** The step is lost because the page has no such row. */
    missingRow: MissingRow.optional(),
  }),
  z.object({
    phase: z.literal('needs_approval'),
    /** New each time that it is asked, so that an answer cannot land on a question which the operator has not seen. */
    id: z.uuid().default('00000000-0000-0000-0000-000000000000'),
    step: z.int(),
    action: Action,
    sentence: z.string(),
    reason: z.string(),
    box: Box.nullable(),
    /** Those of `writes`, or else of the form that the action is in. */
    values: z.array(SentValue).default([]),
    /** The writes that are held. Absent when the question comes before the action. */
    writes: z.array(WriteRequest).optional(),
    /** The earlier writes that these would repeat. */
    repeats: z.array(Write).optional(),
    /** What else a yes can allow. */
    permits: z.array(Permit).optional(),
    /** For what "always" would hold: the kinds of `writes`, or else this button. Null when that is not on offer. */
    always: z
      .object({
        control: z.string(),
        origin: z.string(),
        routine: StandingApproval.shape.routine,
        /** It holds for every script in this login instead. */
        login: z.string().optional(),
      })
      .nullable()
      .default(null),
  }),
  /** The person drives. `reason` is what the agent had asked for, if it had. */
  z.object({
    phase: z.literal('takeover'),
    reason: z.string().nullable(),
    isRecorded: z.literal(true).optional(),
    /** They are showing what to do when a row is missing. */
    isForMissingRow: z.literal(true).optional(),
  }),
  /** It has ended but for its browser, and `runs.followUp` can give it another goal. */
  z.object({ phase: z.literal('resting'), ...Ending.shape }),
  z.object({ phase: z.literal('finished'), ...Ending.shape }),
])
export type RunState = z.infer<typeof RunState>

export const RunStatus = z.enum(['queued', 'running', 'waiting', ...Ending.shape.status.options])
export type RunStatus = z.infer<typeof RunStatus>

export const isOver = (status: RunStatus): status is Ending['status'] =>
  !['queued', 'running', 'waiting'].includes(status)

export function statusOf(state: RunState): RunStatus {
  if (state.phase === 'finished' || state.phase === 'resting') return state.status
  return state.phase === 'queued' || state.phase === 'running' ? state.phase : 'waiting'
}

export function driverOf(state: RunState): Driver {
  return state.phase === 'takeover' ? 'person' : 'agent'
}

/** What a list must know of a run beyond its status. A count of 0 is left out. */
export const RunFacts = z.object({
  /** Of its first goal. Absent where that is not known, as for a run of an earlier release that has not been read yet. */
  verified: z.boolean().optional(),
  /** The steps that were lost, and skipped. */
  skips: z.int().optional(),
  /** The changes that the site accepted, and those that may have gone through. */
  accepted: z.int().optional(),
  unknown: z.int().optional(),
  /** Its first goal and then each follow-up, if it has any. */
  goals: z.array(z.object({ status: RunStatus, verified: z.boolean() })).optional(),
  /** `within_terms`: its client is limited, and so asks wherever the terms of a login say so. */
  approvalsOff: z.enum(['always', 'until_sign_in', 'within_terms']).optional(),
  isRehearsal: z.literal(true).optional(),
  /** Its client takes each step. */
  isSession: z.literal(true).optional(),
  isDemonstration: z.literal(true).optional(),
})
export type RunFacts = z.infer<typeof RunFacts>

/** A run as lists show it. */
export const RunSummary = RunFacts.extend({
  id: RunId,
  /** That of its first goal, unless a follow-up is under way or was interrupted. */
  status: RunStatus,
  /** Why the run waits, in words for the operator; null in any other status. */
  reason: z.string().nullable(),
  /** The first 200 characters. */
  goal: z.string(),
  url: z.string(),
  createdAt: z.iso.datetime(),
  routineId: RoutineId.optional(),
  startedBy: replayOptions.startedBy,
  /** The first try of what it repeats. */
  retryOf: RunId.optional(),
  /** The name of the program that started it. */
  client: z.string().optional(),
  /** It is a job of the fleet. */
  isRemote: z.literal(true).optional(),
})
export type RunSummary = z.infer<typeof RunSummary>

/** A demonstration waits for as long as it is recorded, but calls nobody. */
export const needsYou = ({ status, isDemonstration }: RunSummary): boolean => status === 'waiting' && !isDemonstration

export const Download = z.object({
  path: z.string(),
  name: z.string(),
  bytes: z.int(),
  /** The name that it came with, where another file had that already. */
  siteName: z.string().optional(),
})
export type Download = z.infer<typeof Download>
