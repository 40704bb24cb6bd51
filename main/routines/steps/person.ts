import type { PersonStep } from '#shared/model/steps/person'
import { changed, type StepDefinition } from './definition.ts'

export const person: StepDefinition<PersonStep> = {
  rewrite: (step, { text }) => changed(step, ['reason'], text),
  task: ({ reason }, { frame }) => ({
    next: () => ({ phase: 'needs_person', cause: 'step', reason: frame.scope.describe(reason) }),
    afterTakeover: () => [],
  }),
  page: () => 'any',
  isTelling: () => false,
  maySignIn: () => true,
  playwright: ({ reason }, { write }) => [`await byHand(${write.text(reason)})`],
  playwrightNeedsPerson: 'waits for a person',
}
