import { ActionError } from '#main/browser/errors'
import { locate } from '#main/browser/locate'
import * as pointer from '#main/browser/pointer'
import { Target } from '#shared/actions'
import { defineAction } from './definition.ts'

export const drag = defineAction({
  type: 'drag',
  description: 'Drag the target and drop it on another.',
  fields: Target.extend({ to: Target }),
  target: 'required',
  changes: 'page',
  sentence: (_, { label }) => `Drag ${label}`,
  async perform(turn, { to }, source) {
    const destination = await locate(turn, to)
    if (!destination) throw new ActionError('Give "to" a ref, a selector or coordinates.')
    await pointer.drag(turn, source, destination)
    return `Dropped it on ${destination.label}.`
  },
})
