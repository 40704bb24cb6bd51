import type { StopStep } from '#shared/model/steps/stop'
import { literal } from '../export/playwright/expressions.ts'
import { placeIn } from '../interpreter/position.ts'
import { instantTask, type Stage } from '../interpreter/task.ts'
import { changed, type StepDefinition } from './definition.ts'

/** Those that the for each steps around it have not come to. Only a failure reaches beyond its own routine. */
function itemsLeft({ outcome }: StopStep, { frame: { within }, progress }: Stage): number {
  let left = 0
  for (const [depth, { stepId, item = 0 }] of within.entries()) {
    const { rows, called } = progress.at(placeIn({ within: within.slice(0, depth) }, stepId))
    if (called && outcome === 'succeeded') left = 0
    if (rows) left += rows.rows.length - item - 1
  }
  return left
}

export const stop: StepDefinition<StopStep> = {
  rewrite: (step, { text }) => changed(step, ['message'], text),
  task: (step, stage) =>
    instantTask(() => {
      const message = step.message && stage.frame.scope.describe(step.message)
      stage.note({ type: 'stopped', ...stage.place, outcome: step.outcome, message, itemsLeft: itemsLeft(step, stage) })
    }),
  after: ({ outcome }, { findings: { stopped } }) => stopped && { kind: 'stop', outcome, message: stopped.message },
  page: () => 'unused',
  playwright: ({ outcome, message = 'The routine stopped early.' }, { write }) => [
    `throw Object.assign(new Error(${write.text(message)}), { outcome: ${literal(outcome)} })`,
  ],
}
