import type { SkipStep } from '#shared/model/steps/skip'
import { instantTask } from '../interpreter/task.ts'
import { changed, type StepDefinition } from './definition.ts'

export const skip: StepDefinition<SkipStep> = {
  rewrite: (step, { text }) => changed(step, ['reason'], text),
  problems: (_, { holders }) =>
    holders.some(({ kind }) => kind === 'for_each') ? [] : ['There is no item to skip outside a for each.'],
  task: ({ reason }, stage) =>
    instantTask(() => {
      const { place, frame } = stage
      const item = frame.items.at(-1) ?? ''
      stage.note({ type: 'skipped', ...place, item, reason: reason && frame.scope.describe(reason) })
    }),
  after: (_, { findings }) => findings.skipped && { kind: 'skip' },
  page: () => 'unused',
  playwright: () => ['return void (outcome.skipped = (outcome.skipped ?? 0) + 1)'],
}
