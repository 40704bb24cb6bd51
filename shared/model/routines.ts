import { z } from 'zod'
import { REFORMATS } from '../text/alterations.ts'
import { DECIMAL_SIGNS } from '../text/numbers.ts'
import { Action } from './actions.ts'
import { Description } from './descriptions.ts'
import { TaughtWrite } from './runs/writes.ts'

export const MAX_STEPS = 1000
export const MAX_PARAMETERS = 50
const MAX_SCRIPT_CHARACTERS = 100_000
export const SCRIPT_SECONDS = 60

export const RoutineId = z.uuid()
/** Letter case does not tell two names apart. */
export const RoutineName = z.string().trim().min(1, 'Name the routine').max(100)
/** The name or the id. */
export const RoutineKey = z.string().trim().min(1, 'Name the routine').max(100)

export const ParameterName = z
  .string()
  .max(64)
  .regex(/^[\p{L}_][\p{L}\p{M}\p{N}_-]*$/u, 'Start with a letter, and go on with letters, digits, _ or -')

/** A value that is given when the routine runs. Steps use it as `{{name}}`. */
export const Parameter = z.object({
  name: ParameterName,
  type: z.enum(['text', 'number', 'date', 'file']).default('text'),
  /** Null when it must be given. That of a date may be in words, such as "first day of last month". */
  default: z.string().nullable().default(null),
  /** How the site wants a date written, such as `dd.MM.yyyy`. The default is `yyyy-MM-dd`. */
  format: z.string().max(60).optional(),
  /** The decimal sign that the site wants in a number. Without it, the sign that the default shows, if any. */
  decimal: z.enum(DECIMAL_SIGNS).optional(),
  /** Its values are never shown, and are stored only sealed, as its default is. Set for one that goes into a secret field. */
  secret: z.boolean().optional(),
})
export type Parameter = z.infer<typeof Parameter>

export const ParameterValues = z.record(z.string(), z.string().max(100_000))
export type ParameterValues = z.infer<typeof ParameterValues>

/** What came of an action when it was first done, and must come of it again. */
export const Expectation = z.object({
  /** The tab went on to another address. */
  leaves: z.literal(true).optional(),
  /** Another tab became the current one. */
  tab: z.literal(true).optional(),
  dialog: z.literal(true).optional(),
  download: z.literal(true).optional(),
  /** The state in which it left a checkbox or a switch. One that is in that state already is left alone. */
  on: z.boolean().optional(),
  /** The page answered with an error message, which otherwise stops a replay. */
  complaint: z.literal(true).optional(),
  /** What the field made of the typed text. Any other reformat stops a replay. Absent when there is no record. */
  reformats: z.array(z.enum(REFORMATS)).optional(),
})
export type Expectation = z.infer<typeof Expectation>

const words = z.string().trim().min(1).max(20_000)
const step = z.object({
  /** Unique within a version, and the same from one version to the next. */
  id: z.string().min(1).max(64),
  /** Shown instead of the sentence that is made from it. */
  name: z.string().trim().max(200).optional(),
})

export const ActionStep = step.extend({
  kind: z.literal('action'),
  /** Without a ref or coordinates: `target` and `to` stand for those. With `atCaret`, a `type` adds to its field. */
  action: Action,
  /** That of a key press is the element that had the focus. */
  target: Description.optional(),
  /** Where a drag drops. */
  to: Description.optional(),
  expects: Expectation.default({}),
  /** Skipped when its target is not there, as a cookie notice may not be. */
  optional: z.boolean().optional(),
  /** What it wrote when it was taught. Absent when there is no record, and its first write then asks. */
  writes: z.array(TaughtWrite).optional(),
})
export type ActionStep = z.infer<typeof ActionStep>

/** Skipped when the run is signed in already. Without its account's password, the person is asked. */
export const SignInStep = step.extend({
  kind: z.literal('sign_in'),
  /** The name of the account. Null takes that of `user`, or else the only one that the site has had. */
  credential: z.string().nullable().default(null),
  /** A fingerprint of the username that was typed, where no account was used. */
  user: z.string().max(64).optional(),
  /** They type `{{username}}`, `{{password}}` and `{{totp}}`. With none, the page's sign-in form is filled. */
  steps: z.array(ActionStep).max(50).default([]),
  /** The page on which the routine goes on. */
  landsOn: z.string().optional(),
})
export type SignInStep = z.infer<typeof SignInStep>

/** The body of an async function with `page`, `context` and `helpers` in scope. It is never read as a template. */
export const ScriptStep = step.extend({
  kind: z.literal('script'),
  code: z.string().min(1).max(MAX_SCRIPT_CHARACTERS),
  /** Its time limit, if not `SCRIPT_SECONDS`. */
  maxSeconds: z.int().min(1).max(3600).optional(),
})
export type ScriptStep = z.infer<typeof ScriptStep>

const simpleSteps = [
  ActionStep,
  SignInStep,
  ScriptStep,
  /** Waits until the person has taken control and handed back, or says that it is done. */
  step.extend({ kind: z.literal('person'), reason: words }),
  /** The agent works until it has met this goal. */
  step.extend({ kind: z.literal('goal'), goal: words }),
  /** Adds the target's text or table to the run's result. With no target, the page's. */
  step.extend({
    kind: z.literal('extract'),
    as: ParameterName,
    format: z.enum(['text', 'table']),
    target: Description.optional(),
  }),
  /** Fails the run unless the page shows this text, or with `shown` off, unless it does not. */
  step.extend({ kind: z.literal('check'), text: words, shown: z.boolean().default(true) }),
] as const

export const SimpleStep = z.discriminatedUnion('kind', simpleSteps)
export type SimpleStep = z.infer<typeof SimpleStep>

/** Takes its steps once for each row of a list, starting from the list's page. They know the row as `{{row}}`. */
export const RepeatStep = step.extend({
  kind: z.literal('repeat'),
  /** An element of any one row. */
  sample: Description,
  /** Only the rows that hold this text. */
  containing: z.string().trim().optional(),
  steps: z.array(SimpleStep).min(1).max(MAX_STEPS),
})
export type RepeatStep = z.infer<typeof RepeatStep>

export const Step = z.discriminatedUnion('kind', [...simpleSteps, RepeatStep])
export type Step = z.infer<typeof Step>

/** All that a replay needs. Each version of a routine is one, and so is a draft. */
export const Procedure = z.object({
  /** The start page. */
  url: z.string().trim().min(1).max(8192),
  /** What it is for, in words. */
  intent: z.string().trim().max(20_000).default(''),
  /** The account that it was made as, where no step signs in. It starts from that one's saved sign-in. */
  account: z.string().max(64).optional(),
  parameters: z.array(Parameter).max(MAX_PARAMETERS).default([]),
  steps: z.array(Step).max(MAX_STEPS),
})
export type Procedure = z.infer<typeof Procedure>

export const VersionSummary = z.object({
  /** From 1. A version never changes, and rolling back adds another. */
  number: z.int().min(1),
  createdAt: z.iso.datetime(),
  /** How it came about: "Saved from a run", "Edited". */
  note: z.string(),
})
export type VersionSummary = z.infer<typeof VersionSummary>

/** What the operator should know before its first run: that it was imported with scripts. */
const notice = z.string().optional()

export const RoutineSummary = z.object({
  id: RoutineId,
  name: z.string(),
  url: z.string(),
  intent: z.string(),
  parameters: z.array(Parameter),
  /** The number of the latest. */
  version: z.int(),
  stepCount: z.int(),
  notice,
  updatedAt: z.iso.datetime(),
})
export type RoutineSummary = z.infer<typeof RoutineSummary>

/** A routine that does what a goal asks for, and the values that the goal gives it. */
export const RoutineMatch = z.object({ routine: RoutineSummary, values: ParameterValues })
export type RoutineMatch = z.infer<typeof RoutineMatch>

/** A routine at one of its versions. */
export const Routine = z.object({
  id: RoutineId,
  name: z.string(),
  version: z.int(),
  procedure: Procedure,
  notice,
  /** Newest first. */
  versions: z.array(VersionSummary),
})
export type Routine = z.infer<typeof Routine>

/** A change that a run has found, which becomes a version only when the operator accepts it. */
export const Fix = z.discriminatedUnion('kind', [
  /** The model found a step's target elsewhere. */
  z.object({ kind: z.literal('heal'), stepId: z.string(), before: Description, after: Description }),
  /** The person showed how, in a takeover. With no `stepId` it replaces nothing. */
  z.object({ kind: z.literal('lesson'), stepId: z.string().nullable(), steps: z.array(Step) }),
])
export type Fix = z.infer<typeof Fix>

/** A named map of addresses, such as those of staging. */
export const Environment = z.object({
  name: z.string().trim().min(1, 'Name the environment').max(100),
  urls: z.record(ParameterName, z.string().max(8192)),
})
export type Environment = z.infer<typeof Environment>
