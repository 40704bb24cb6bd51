import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import * as pointer from '#main/browser/input/pointer'
import { locate } from '#main/browser/locate'
import { WheelhouseError } from '#shared/errors'
import { Target } from '#shared/model/actions'
import { Point } from '#shared/model/geometry'
import { defineAction } from '../definition.ts'

const MOST_POINTS = 200

export const drag = defineAction({
  type: 'drag',
  description:
    'Drag the target and drop it on another. To draw, via lists points on the way, as offsets from the start.',
  fields: Target.extend({ to: Target, via: z.array(Point).max(MOST_POINTS).optional() }),
  target: 'required',
  changes: 'page',
  sentence: (_, { label }) => `Drag ${label}`,
  async perform(turn, { to, via }, source) {
    const destination = await locate(turn, to)
    if (!destination) throw new ActionError('Give "to" a ref, a selector or coordinates.')
    await pointer.drag(turn, source, destination, via)
    return `Dropped it on ${destination.label}.`
  },
  stepProblem: ({ to }) => (to ? undefined : 'The drag has no target to drop on.'),
  playwright({ action, target, to }, code) {
    if (action.via) throw new WheelhouseError('usage', 'A drag that draws a stroke cannot be exported to Playwright.')
    const options = code.options({ sourcePosition: target?.point, targetPosition: to?.point, steps: 10 })
    return [`await ${code.target}.dragTo(${code.destination}, ${options})`]
  },
})
