import type { TellStep } from '#shared/model/steps/tell'
import { instantTask } from '../interpreter/task.ts'
import { namesIn } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

export const tell: StepDefinition<TellStep> = {
  rewrite: (step, { text }) => changed(step, ['message'], text),
  task: ({ message }, stage) =>
    instantTask(() => {
      const { place, frame, progress } = stage
      if (progress.at(place).told) return
      // A message that lacks its value would tell nothing.
      for (const name of namesIn(message)) frame.scope.value(name)
      const text = frame.scope.describe(message, '(empty)')
      stage.note({ type: 'told', ...place, text })
      stage.tell(text)
    }),
  page: () => 'unused',
  needsThisComputer: () => 'tells you something',
  playwright: ({ message }, { write }) => [`outcome.told = [...(outcome.told ?? []), ${write.text(message)}]`],
}
