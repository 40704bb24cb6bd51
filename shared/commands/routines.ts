import { z } from 'zod'
import { Dependent, Renames } from '../model/dependents.ts'
import { ModelWork } from '../model/drafts.ts'
import {
  Environment,
  Parameter,
  ParameterValues,
  Procedure,
  Routine,
  RoutineKey,
  RoutineMatch,
  RoutineName,
  RoutineSummary,
} from '../model/routines.ts'
import { ReplayRequest, RunClient } from '../model/runs.ts'
import { Caveat } from '../model/saving.ts'
import { ModelChoice } from '../model/settings.ts'
import { clientsOwn, type Contract, done, nothing, run, started } from './contract.ts'

export const MAX_ROUTINE_FILE_CHARACTERS = 5_000_000

const routine = z.object({ routine: RoutineKey })
const atVersion = routine.extend({ version: z.int().min(1).optional() })
/** The program that makes the change, if the operator does not. The version's note names it. */
const by = RunClient.shape.name.optional()
/** Wherever the steps use `value`, they will use the parameter. A type or a default that is left out is inferred. */
const NewParameter = Parameter.extend({
  value: z.string().min(1),
  /** Where several fields got the value, the step whose field is meant. */
  stepId: z.string().optional(),
  type: Parameter.shape.type.unwrap().optional(),
  default: Parameter.shape.default.unwrap().optional(),
})

/** What saving a run would give. */
export const RunPreview = z.object({
  name: z.string(),
  procedure: Procedure,
  /** The values in it that could be parameters. */
  proposals: z.array(NewParameter),
  /** What it will not do, the shortfalls first. */
  caveats: z.array(Caveat),
  /** The suggestion that was asked for, if any. */
  suggestionId: z.uuid().optional(),
  /** The model that `routines.suggestForRun` would ask. */
  model: ModelChoice.pick({ provider: true, name: true }).optional(),
})
export type RunPreview = z.infer<typeof RunPreview>

const runToSave = run.extend({
  parameters: z.array(NewParameter).default([]),
  /** Adds a step for each list that a run has read, which puts that list into a workbook. */
  writesLists: z.boolean().default(false),
  /** Starts from what `routines.suggestForRun` has shown. */
  suggestionId: z.uuid().optional(),
})

export const routineCommands = {
  /** By name. */
  'routines.list': { input: nothing, output: z.array(RoutineSummary), unredacted: true },
  /**
   * The routines that do what a goal asks for, best first. The goal and the address may be half typed. No model is
   * asked.
   */
  'routines.match': {
    input: z.object({ goal: z.string(), url: z.string().optional() }),
    output: z.array(RoutineMatch),
    unredacted: true,
  },
  /** The latest version, unless another is named. */
  'routines.get': { input: atVersion, output: Routine, unredacted: true },
  /** It keeps nothing, and asks no model. */
  'routines.previewRun': { input: runToSave, output: RunPreview, unredacted: true },
  'routines.saveRun': {
    input: runToSave.extend({
      name: RoutineName,
      /** Adds a last step, which makes the page's text the result. */
      keepsPage: z.boolean().default(false),
      /** Leaves out the last step by which a routine that falls short of its goal ends unconfirmed. */
      acceptsShortfalls: z.boolean().default(false),
      by,
    }),
    output: Routine.extend({ caveats: z.array(Caveat) }),
    unredacted: true,
  },
  'routines.create': {
    input: z.object({ name: RoutineName, procedure: Procedure, by }),
    output: Routine,
    unredacted: true,
  },
  /** Adds a version. Refused when `base` is no longer the latest, so that no edit is lost. */
  'routines.update': {
    input: routine.extend({ base: z.int(), procedure: Procedure, by }),
    output: Routine,
    unredacted: true,
  },
  'routines.rename': { input: routine.extend({ name: RoutineName }), output: done },
  'routines.rollBack': { input: routine.extend({ version: z.int().min(1) }), output: Routine, unredacted: true },
  /** Its schedules and its batches go with it. */
  'routines.delete': { input: routine, output: done },
  /** What it would affect if `procedure` became the latest version, if it took this `name`, or with neither, if it were deleted. */
  'routines.dependents': {
    input: routine.extend({ procedure: Procedure.optional(), name: RoutineName.optional() }),
    output: z.array(Dependent),
  },
  /** The inputs of that version that have another name in the latest. */
  'routines.renamesSince': { input: routine.extend({ version: z.int().min(1) }), output: Renames, unredacted: true },
  /** Adds a version with these fixes of a run, by their places among its `fix` events. The default is all. */
  'routines.acceptFixes': {
    input: run.extend({ fixes: z.array(z.int().min(0)).optional() }),
    output: Routine,
    unredacted: true,
  },
  /** For an editor. Each of these answers with a changed procedure, or with what is wrong, and keeps nothing. */
  'routines.addParameter': {
    input: z.object({ procedure: Procedure, parameter: NewParameter }),
    output: Procedure,
    unredacted: true,
  },
  /** Makes a repeat of the steps from `first`, whose target is in a row, to `last`. */
  'routines.repeatSteps': {
    input: z.object({ procedure: Procedure, first: z.string(), last: z.string() }),
    output: Procedure,
    unredacted: true,
  },
  /** `routine` is the one that is being edited, which none of its steps may lead back to. */
  'routines.check': {
    input: z.object({ procedure: Procedure, routine: RoutineKey.optional() }),
    output: z.array(z.object({ stepId: z.string().nullable(), problem: z.string() })),
  },
  /** What each parameter would come to now, such as the day that "first day of last month" is. */
  'routines.previewValues': {
    input: z.object({ parameters: z.array(Parameter), values: ParameterValues }),
    output: z.array(z.object({ name: z.string(), value: z.string().nullable(), problem: z.string().nullable() })),
  },
  'routines.export': {
    input: atVersion.extend({ format: z.enum(['routine', 'playwright']) }),
    output: z.object({ fileName: z.string(), text: z.string() }),
  },
  /** Under `name`, or else under the file's own name, made free. */
  'routines.import': {
    input: z.object({ text: z.string().max(MAX_ROUTINE_FILE_CHARACTERS), name: RoutineName.optional() }),
    output: Routine,
    unredacted: true,
  },
  'routines.run': { input: ReplayRequest.extend(clientsOwn), output: started },

  'environments.list': { input: nothing, output: z.array(Environment), unredacted: true },
  /** Creates it, or replaces the one of that name. */
  'environments.save': { input: Environment, output: done },
  /** What deleting it would affect. */
  'environments.dependents': { input: Environment.pick({ name: true }), output: z.array(Dependent) },
  'environments.delete': { input: Environment.pick({ name: true }), output: done },
} as const satisfies Record<string, Contract>

export const routineStreams = {
  /** Has a model give a run's steps the loops, conditions and results of its goal. It ends with the work, and saves nothing. */
  'routines.suggestForRun': {
    input: run.extend({ model: ModelChoice.optional(), apiKey: clientsOwn.apiKey }),
    output: z.object({ work: ModelWork, suggestion: z.object({ id: z.uuid(), preview: RunPreview }).optional() }),
    unredacted: true,
  },
  'routines.watchList': { input: nothing, output: z.array(RoutineSummary), unredacted: true },
} as const satisfies Record<string, Contract>
