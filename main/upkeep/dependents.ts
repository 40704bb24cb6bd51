/** What a change to a routine, or the removal of a routine or an environment, would do to all that relies on it. */

import type { Batches } from '#main/automation/batches/batches'
import { comesWithStart, problemOfInputs, withRenamedInputs } from '#main/automation/triggers/problems'
import type { Triggers } from '#main/automation/triggers/triggers'
import { callsOf, problemsOfInputs } from '#main/routines/calls'
import type { Environments } from '#main/routines/environments'
import { renamesBetween } from '#main/routines/inputs/renames'
import type { Library } from '#main/routines/library'
import { valueNamed } from '#main/routines/templates'
import { type BatchSummary, tallyOf } from '#shared/model/batches'
import { type Dependent, renamed, type Renames } from '#shared/model/dependents'
import type { Environment, Parameter, Procedure } from '#shared/model/routines'
import { numberOfStep, stepsOfKind } from '#shared/model/steps'
import type { CallStep } from '#shared/model/steps/call'
import { nounOf, type Trigger } from '#shared/model/triggers'
import { findNamed, foldName } from '#shared/text/names'

export interface DependentSources {
  library: Library
  environments: Environments
  triggers: Triggers
  batches: Batches
}

interface InputChange {
  before: Parameter[]
  after: Parameter[]
  renames: Renames
}

const hasRowsLeft = ({ counts }: BatchSummary): boolean => counts.left + counts.failed > 0

/** The dependent as a list of one, or an empty list if there is no effect on it. */
const affected = (kind: Dependent['kind'], name: string, effects: string[]): Dependent[] =>
  effects.length > 0 ? [{ kind, name, effect: effects.join(' ') }] : []

function effectsOnTrigger(trigger: Trigger, { before, after, renames }: InputChange): string[] {
  const values = renamed(trigger.values, renames)
  const following = { ...trigger, values, start: withRenamedInputs(trigger.start, renames) }
  const problem = problemOfInputs(after, following)
  if (problem) return problem === trigger.problem ? [] : [`It cannot run until you change it. ${problem}`]
  return after.flatMap((parameter) => {
    const { name, default: preset, secret } = parameter
    const earlier = findNamed(before, Object.keys(renames).find((from) => renames[from] === name) ?? name)
    if (valueNamed(values, name) !== undefined)
      return earlier && renames[earlier.name] === name ? `Its value for “${earlier.name}” goes to “${name}”.` : []
    if (comesWithStart(parameter, following)) {
      const isNew = earlier ? renames[earlier.name] === name : preset === null
      if (!isNew) return []
      if (trigger.start.kind === 'address') return `Its callers must give “${name}” from now on.`
      return trigger.start.kind === 'folder' && trigger.start.input === null
        ? `Its files need a column for “${name}”.`
        : []
    }
    if (preset === earlier?.default) return []
    return `It gives no value to “${name}”, and so takes ${secret ? 'its default' : `the default, “${preset}”`}.`
  })
}

function effectsOnBatch(batch: BatchSummary, isNewest: boolean, { before, after, renames }: InputChange): string[] {
  const added = after.filter(({ name }) => !findNamed(before, name))
  const wanted = added.filter(({ name, default: preset }) => preset === null || Object.values(renames).includes(name))
  const haveChanged = added.length > 0 || before.length !== after.length
  return [
    ...(haveChanged && hasRowsLeft(batch) ? [`Its remaining rows keep to version ${batch.version}.`] : []),
    ...(isNewest ? wanted.map(({ name }) => `The next file like it needs a column for “${name}”.`) : []),
  ]
}

/** Scripts are never rewritten, so each that names a removed input is reported. */
function scriptsLeftBehind({ steps }: Procedure, { before, after }: InputChange): Dependent[] {
  const gone = before.filter(({ name }) => !findNamed(after, name))
  return stepsOfKind(steps, 'script').flatMap((step) => {
    if (!step.code.includes('params')) return []
    const words = new Set(step.code.split(/[^\p{L}\p{M}\p{N}_-]+/u))
    const effects = gone.filter(({ name }) => words.has(name)).map(({ name }) => `Its code still asks for “${name}”.`)
    return affected('script', step.name || step.code.trim().slice(0, 40), effects)
  })
}

/** `effectsOn` is asked for each step that runs the routine. */
async function callersAffected(
  library: Library,
  routine: string,
  effectsOn: (step: CallStep, number: string | undefined, caller: Procedure) => string[],
): Promise<Dependent[]> {
  const { name } = library.summary(routine)
  return (await library.callersOf(routine)).flatMap(({ name: caller, procedure }) =>
    affected(
      'routine',
      caller,
      callsOf(procedure, name).flatMap((step) => effectsOn(step, numberOfStep(procedure.steps, step.id), procedure)),
    ),
  )
}

/** What would be affected if the routine took this name. */
export function dependentsOfName({ library }: DependentSources, routine: string, name: string): Promise<Dependent[]> {
  return callersAffected(library, routine, (_, number) => [`Its step ${number} runs it, and follows it to “${name}”.`])
}

/** What would be affected if `procedure` became the routine's latest version. */
export async function dependentsOfChange(
  { library, triggers, batches }: DependentSources,
  routine: string,
  procedure: Procedure,
): Promise<Dependent[]> {
  const { id, parameters } = library.summary(routine)
  if (JSON.stringify(parameters) === JSON.stringify(procedure.parameters)) return []
  const latest = await library.get(id).catch(() => null)
  const renames = latest ? renamesBetween(latest.procedure, procedure) : {}
  const change = { before: parameters, after: procedure.parameters, renames }
  // A batch keeps to its version, so an unreadable one can be ignored.
  const ownBatches = await batches.list(id).catch(() => [])
  return [
    ...(triggers.damage
      ? affected('schedule', 'any', [`It cannot follow this change. ${triggers.damage}`])
      : (await triggers.list(id)).triggers.flatMap((each) =>
          affected(nounOf(each), each.words, effectsOnTrigger(each, change)),
        )),
    ...ownBatches.flatMap((each, index) => affected('batch', each.fileName, effectsOnBatch(each, index === 0, change))),
    ...scriptsLeftBehind(procedure, change),
    ...(await callersAffected(library, id, (step, number, caller) =>
      problemsOfInputs(step, procedure.parameters, caller.parameters).map(
        (problem) => `It cannot run until you change its step ${number}. ${problem}`,
      ),
    )),
  ]
}

/** What deleting the routine would affect. Rejects if its triggers or batches cannot be read. */
export async function dependentsOfRoutine(
  { library, triggers, batches }: DependentSources,
  routine: string,
): Promise<Dependent[]> {
  const { id } = library.summary(routine)
  return [
    ...(await callersAffected(library, id, (_, number) => [
      `Its step ${number} runs it, so it cannot run until you change that.`,
    ])),
    ...(await triggers.list(id)).triggers.flatMap((each) => affected(nounOf(each), each.words, ['It is deleted too.'])),
    ...(await batches.list(id)).flatMap(({ fileName, status, counts }) =>
      affected('batch', fileName, [
        `It is ${status === 'running' ? 'stopped and ' : ''}deleted, with its results${counts.all > 0 ? ` (${tallyOf(counts)})` : ''}. Which rows are done is forgotten.`,
      ]),
    ),
  ]
}

export async function dependentsOfEnvironment(
  { library, environments, triggers, batches }: DependentSources,
  name: string,
): Promise<Dependent[]> {
  const environment = environments.get(name)
  const isIt = (chosen: string | null): boolean => chosen !== null && foldName(chosen) === foldName(environment.name)
  const runsIn = (procedure: Procedure, place: Environment | null): boolean => {
    try {
      return Boolean(environments.locate(procedure, { environment: place?.name ?? null }))
    } catch {
      return false
    }
  }
  const dependents = (await triggers.list()).triggers
    .filter((trigger) => isIt(trigger.environment))
    .flatMap((each) =>
      affected(nounOf(each), each.words, [`It cannot run “${each.routineName}” until you choose another environment.`]),
    )
  for (const { id, name: routineName } of library.list()) {
    for (const batch of await batches.list(id).catch(() => []))
      if (isIt(batch.options.environment) && hasRowsLeft(batch))
        dependents.push(...affected('batch', batch.fileName, ['Its remaining rows cannot run.']))
    const routine = await library.get(id).catch(() => null)
    const places = [null, ...environments.list()].filter((place) => routine && runsIn(routine.procedure, place))
    if (places.length === 1 && places[0] === environment)
      dependents.push(...affected('routine', routineName, ['No other environment has the addresses that it needs.']))
  }
  return dependents
}
