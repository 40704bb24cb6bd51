import type { CalledRoutine, Parameter } from '#shared/model/routines'
import type { CallStep } from '#shared/model/steps/call'
import { typeOf } from '#shared/model/values'
import { StartAddress } from '#shared/text/address'
import { findNamed } from '#shared/text/names'
import { inputValues, readValue, textToRead } from '../inputs/values.ts'
import { reopening } from '../interpreter/pages.ts'
import type { Frame } from '../interpreter/position.ts'
import { isHiddenText, Scope, unlessLost } from '../interpreter/scope.ts'
import { Lost } from '../interpreter/task.ts'
import { fillAddress, valueNamed, type Values } from '../templates.ts'
import type { StepDefinition } from './definition.ts'

function calleeOf({ routine }: CallStep, { called }: Frame): CalledRoutine {
  const callee = findNamed(called, routine)
  if (!callee) throw new Lost('Only a saved routine can run another.')
  return callee
}

function readInput(parameter: Parameter, { inputs }: CallStep, { scope, clock }: Frame): string {
  const { name, type } = parameter
  const template = valueNamed(inputs, name)
  const value = template === undefined ? parameter.default : scope.evaluate(template)
  if (value === null) throw new Lost(`Its input "${name}" needs a value.`)
  // The file was checked when the run began, and no other may be uploaded.
  if (type === 'file' && typeOf(value) !== 'file') throw new Lost(`Its input "${name}" takes only a file input.`)
  const text = textToRead(value, type)
  const reading =
    text === undefined ? { problem: `It cannot be a ${typeOf(value)}.` } : readValue(parameter, text, clock)
  if ('problem' in reading) throw new Lost(`Its input "${name}": ${reading.problem}`)
  return reading.value
}

function inputsOf(step: CallStep, frame: Frame, recorded: Values | undefined): Values {
  const entries = calleeOf(step, frame).procedure.parameters.map((parameter) => {
    const known = recorded?.[parameter.name]
    if (known === undefined) return [parameter.name, readInput(parameter, step, frame)]
    // What the journal hides has come from a secret input or a sealed default, which a resumed run still has.
    return [parameter.name, (isHiddenText(known) && unlessLost(() => readInput(parameter, step, frame))) || known]
  })
  return Object.fromEntries(entries)
}

export const call: StepDefinition<CallStep> = {
  rewrite: (step, { text = (same) => same }) => ({
    ...step,
    inputs: Object.fromEntries(Object.entries(step.inputs).map(([name, value]) => [name, text(value)])),
  }),

  task: (step, stage) => ({
    next() {
      const { place, frame, progress } = stage
      const { procedure, ...routine } = calleeOf(step, frame)
      const { called } = progress.at(place)
      const inputs = inputsOf(step, frame, called?.inputs)
      const address = fillAddress(procedure.url, inputs)
      const start = !isHiddenText(address) && StartAddress.safeParse(address).data
      if (!start) throw new Lost(`It starts at ${address}, which is no web address.`)
      if (!called) stage.note({ type: 'called', ...place, routine, inputs })
      return { parsed: reopening(start) }
    },
    isStillToDo: () => true,
  }),
  *runs(step, flow) {
    const { frame, findings } = flow
    if (step.as) frame.scope.set(step.as, undefined)
    const inputs =
      findings.called && !findings.isPassed && unlessLost(() => inputsOf(step, frame, findings.called?.inputs))
    if (!inputs) return undefined
    const { procedure, ...routine } = calleeOf(step, frame)
    const scope = Scope.ofRoutine(inputValues(procedure.parameters, inputs), frame.clock)
    const exit = yield* flow.run(procedure.steps, { routine, procedure, scope })
    if (step.as) frame.scope.set(step.as, { type: 'record', fields: scope.own })
    return exit?.kind === 'stop' && exit.outcome === 'failed' ? exit : undefined
  },
  page: () => 'replaced',

  playwright: (_, exporting) => exporting.refuse('runs another routine'),
}
