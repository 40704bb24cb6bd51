import { type Holder, keyOfPlace } from '#shared/model/places'
import type { StopStep } from '#shared/model/steps/stop'
import { literal } from '../export/playwright/expressions.ts'
import { itemsToCome } from '../interpreter/position.ts'
import { instantTask, type Stage } from '../interpreter/task.ts'
import { changed, type StepDefinition } from './definition.ts'

function hasChangedItem({ place: { within = [] }, progress }: Stage): boolean {
  const depth = within.findLastIndex(({ item }) => item !== undefined) + 1
  const itemOf = (holders: Holder[] = []): string => keyOfPlace({ stepId: '', within: holders.slice(0, depth) })
  const places = [
    ...progress.writes.flatMap(({ outcome, place }) => (outcome === 'accepted' && place) || []),
    ...progress.allFindings.flatMap(({ filed, kept }) => kept ?? (filed?.rows ? filed : [])),
  ]
  return depth > 0 && places.some((place) => itemOf(place.within) === itemOf(within))
}

export const stop: StepDefinition<StopStep> = {
  rewrite: (step, { text }) => changed(step, ['message'], text),
  task: (step, stage) =>
    instantTask(() => {
      const message = step.message && stage.frame.scope.describe(step.message)
      // Only a failure reaches beyond its own routine.
      const itemsLeft = itemsToCome(stage.frame, stage.progress, step.outcome === 'failed' ? 'run' : 'routine')
      const isItemDone = (step.outcome !== 'failed' && hasChangedItem(stage)) || undefined
      stage.note({ type: 'stopped', ...stage.place, outcome: step.outcome, message, itemsLeft, isItemDone })
    }),
  after: ({ outcome }, { findings: { stopped } }) =>
    stopped && { kind: 'stop', outcome, message: stopped.message, isItemDone: stopped.isItemDone },
  page: () => 'unused',
  playwright: ({ outcome, message = 'The routine stopped early.' }, { write }) => [
    `throw Object.assign(new Error(${write.text(message)}), { outcome: ${literal(outcome)} })`,
  ],
}
