import { z } from 'zod'
import { WheelhouseError } from '#shared/errors'
import type { Step } from '#shared/model/steps'
import { changeableScenario } from '../operators-own.ts'
import { type Call, defineTool } from '../tool.ts'
import { readStep, shownStep, WrittenStep } from '../written-steps.ts'
import { OfScenario } from './scenario-tools.ts'

const OfStep = OfScenario.extend({ order: z.int().min(0) })
const Steps = z.object({ steps: z.array(WrittenStep) })

function stepAt(steps: Step[], order: number): Step {
  const step = steps[order]
  if (step) return step
  throw new WheelhouseError('usage', `There is no step of order ${order}. They go from 0 to ${steps.length - 1}.`)
}

async function stepsOf(routine: string, { client }: Call): Promise<Step[]> {
  return (await client.call('routines.get', { routine })).procedure.steps
}

async function edit(id: string, call: Call, change: (steps: Step[]) => Step[]): Promise<z.infer<typeof Steps>> {
  const { client, starter } = call
  const { id: routine, version: base, procedure: old } = await changeableScenario(id, client)
  const procedure = { ...old, steps: change(old.steps) }
  await client.call('routines.update', { routine, base, procedure, by: starter.client.name })
  return { steps: procedure.steps.map(shownStep) }
}

export const stepTools = [
  defineTool({
    name: 'list_steps',
    description: "A scenario's steps. Their orders start at 0.",
    effect: 'reads',
    input: OfScenario,
    output: Steps,
    run: async ({ id }, call) => ({ steps: (await stepsOf(id, call)).map(shownStep) }),
  }),
  defineTool({
    name: 'get_step',
    description: 'One step of a scenario.',
    effect: 'reads',
    input: OfStep,
    output: z.object({ step: WrittenStep }),
    run: async ({ id, order }, call) => ({ step: shownStep(stepAt(await stepsOf(id, call), order), order) }),
  }),
  defineTool({
    name: 'add_step',
    description: 'Insert a step, written as for create_scenario, at order or else at the end.',
    effect: 'adds',
    input: OfStep.partial({ order: true }).extend({ step: WrittenStep }),
    output: Steps,
    run: ({ id, order = Infinity, step }, call) =>
      edit(id, call, (steps) => steps.toSpliced(order, 0, readStep(step, Math.min(order, steps.length)))),
  }),
  defineTool({
    name: 'update_step',
    description: 'Replace a step of a scenario.',
    effect: 'replaces',
    input: OfStep.extend({ step: WrittenStep }),
    output: Steps,
    run: ({ id, order, step }, call) =>
      edit(id, call, (steps) => {
        const { id: kept } = stepAt(steps, order)
        return steps.with(order, { ...readStep(step, order), id: kept })
      }),
  }),
  defineTool({
    name: 'delete_step',
    description: 'Remove a step of a scenario. Those after it move up.',
    effect: 'replaces',
    input: OfStep,
    output: Steps,
    run: ({ id, order }, call) =>
      edit(id, call, (steps) => {
        const removed = stepAt(steps, order)
        return steps.filter((step) => step !== removed)
      }),
  }),
]
