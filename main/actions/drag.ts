import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { locate } from '#main/browser/locate'
import * as pointer from '#main/browser/pointer'
import { Target } from '#shared/actions'
import { Point } from '#shared/geometry'
import { gravest, reachedByPointer } from './activation.ts'
import { defineAction } from './definition.ts'

const LONGEST_SHOWN = 1000
const MOST_POINTS = 200

export const drag = defineAction({
  type: 'drag',
  description:
    'Drag the target and drop it on another. To draw, via lists points on the way, as offsets from the start.',
  fields: Target.extend({ to: Target, via: z.array(Point).max(MOST_POINTS).optional() }),
  target: 'required',
  changes: 'page',
  sentence: (_, { label }) => `Drag ${label}`,
  async stakes({ to }, source, turn) {
    const destination = await locate(turn, to)
    if (!destination) return {}
    const [pressed, zones] = await Promise.all([
      reachedByPointer(turn, source, 'click'),
      reachedByPointer(turn, destination, 'drop'),
    ])
    // Letting go over the same control is a click. A card that is moved elsewhere is not pressed, whatever it says.
    const clicked = pressed.filter(({ kind }) => kind !== 'item' || destination.ref === source.ref)
    const dragged = { label: 'Dragged', value: source.facts.name.slice(0, LONGEST_SHOWN) }
    return { activates: gravest([...zones.map((zone) => ({ ...zone, values: [dragged] })), ...clicked]) }
  },
  async perform(turn, { to, via }, source) {
    const destination = await locate(turn, to)
    if (!destination) throw new ActionError('Give "to" a ref, a selector or coordinates.')
    await pointer.drag(turn, source, destination, via)
    return `Dropped it on ${destination.label}.`
  },
})
