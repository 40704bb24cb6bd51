import { z } from 'zod'
import { Description } from './descriptions.ts'
import { pathTo, type Step, Steps } from './steps.ts'
import { Notation, ValueName } from './values.ts'

export const MAX_PARAMETERS = 50
/** In the list of one for each. */
export const MAX_ITEMS = 10_000
/** In one run, with those that only decide. */
export const MAX_STEPS_TAKEN = 100_000
/** How many routines can be under way inside the first. */
export const MAX_CALL_DEPTH = 5
/** How many other routines one run can call. */
export const MAX_CALLED = 20

export const RoutineId = z.uuid()
/** Letter case does not tell two names apart. */
export const RoutineName = z.string().trim().min(1, 'Name the routine').max(100)
/** The name or the id. */
export const RoutineKey = z.string().trim().min(1, 'Name the routine').max(100)

export const ParameterName = ValueName

/** A value that is given when the routine runs. Steps use it as `{{name}}`. */
export const Parameter = z.object({
  name: ParameterName,
  type: z.enum(['text', 'number', 'date', 'file']).default('text'),
  /** Null when it must be given. That of a date may be in words, such as "first day of last month". */
  default: z.string().nullable().default(null),
  /** Without a decimal sign, a number has the one that the default shows, if any. */
  ...Notation.shape,
  /** Its values are never shown, and are stored only sealed, as its default is. Set for one that goes into a secret field. */
  secret: z.boolean().optional(),
})
export type Parameter = z.infer<typeof Parameter>

export const ParameterValues = z.record(z.string(), z.string().max(100_000))
export type ParameterValues = z.infer<typeof ParameterValues>

/** All that a replay needs. Each version of a routine is one, and so is a draft. */
export const Procedure = z.object({
  /** The start page. */
  url: z.string().trim().min(1).max(8192),
  /** What it is for, in words. */
  intent: z.string().trim().max(20_000).default(''),
  /** The account that it was made as, where no step signs in. It starts from that one's saved sign-in. */
  account: z.string().max(64).optional(),
  parameters: z.array(Parameter).max(MAX_PARAMETERS).default([]),
  steps: Steps,
})
export type Procedure = z.infer<typeof Procedure>

export const RoutineVersion = z.object({ id: RoutineId, name: z.string(), version: z.int() })
export type RoutineVersion = z.infer<typeof RoutineVersion>

export const CalledRoutine = RoutineVersion.extend({ procedure: Procedure })
export type CalledRoutine = z.infer<typeof CalledRoutine>

/** A procedure as a run takes it, with every routine that it calls, directly or not. It is never stored. */
export const LinkedProcedure = Procedure.extend({ called: z.array(CalledRoutine).max(MAX_CALLED).optional() })
export type LinkedProcedure = z.infer<typeof LinkedProcedure>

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

/** The routine that its step is in, if the run called that one. */
const inCalled = { routine: RoutineVersion.optional() }

/** A change that a run has found, which becomes a version only when the operator accepts it. */
export const Fix = z.discriminatedUnion('kind', [
  /** The model found a step's target elsewhere. */
  z.object({ kind: z.literal('heal'), stepId: z.string(), before: Description, after: Description, ...inCalled }),
  /** The person showed how, in a takeover. With no `stepId` it replaces nothing. */
  z.object({
    kind: z.literal('lesson'),
    stepId: z.string().nullable(),
    steps: Steps,
    /** That step's row was missing. These steps are for that case, in place of those from that step to this one. */
    lastToNeedRow: z.string().optional(),
    /** What the `{{names}}` in its steps stood for then. */
    values: z.record(z.string(), z.string()).optional(),
    ...inCalled,
  }),
])
export type Fix = z.infer<typeof Fix>

/** What a fix rests on: the step, whatever its name, and the steps around it. Undefined if there is no such step. */
export function gistOfStep(steps: Step[], id: string | null): string | undefined {
  const path = pathTo(steps, id ?? '')
  return path.length > 0
    ? JSON.stringify([path.map((step) => step.id), { ...path.at(-1), name: undefined }])
    : undefined
}

/** A named map of addresses, such as those of staging. */
export const Environment = z.object({
  name: z.string().trim().min(1, 'Name the environment').max(100),
  urls: z.record(ParameterName, z.string().max(8192)),
})
export type Environment = z.infer<typeof Environment>
