import type { StopStep } from '#shared/model/steps/stop'
import { literal } from '../export/playwright/expressions.ts'
import { itemsToCome } from '../interpreter/position.ts'
import { instantTask } from '../interpreter/task.ts'
import { changed, type StepDefinition } from './definition.ts'

export const stop: StepDefinition<StopStep> = {
  rewrite: (step, { text }) => changed(step, ['message'], text),
  task: (step, stage) =>
    instantTask(() => {
      const message = step.message && stage.frame.scope.describe(step.message)
      // Only a failure reaches beyond its own routine.
      const itemsLeft = itemsToCome(stage.frame, stage.progress, step.outcome === 'failed' ? 'run' : 'routine')
      stage.note({ type: 'stopped', ...stage.place, outcome: step.outcome, message, itemsLeft })
    }),
  after: ({ outcome }, { findings: { stopped } }) => stopped && { kind: 'stop', outcome, message: stopped.message },
  page: () => 'unused',
  playwright: ({ outcome, message = 'The routine stopped early.' }, { write }) => [
    `throw Object.assign(new Error(${write.text(message)}), { outcome: ${literal(outcome)} })`,
  ],
}
