import { z } from 'zod'
import { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import type { Movement } from '#main/browser/in-page/act/scrolling'
import { turnWheel } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { defineAction } from '../definition.ts'

const WHEEL_PIXELS = 400
const NO_MOVEMENT = 'Give scroll a direction or a y.'

/** Maps, canvases and hand-made scrollers move for the wheel alone. */
async function scrollByWheel(turn: Turn, target: PageElement | null, movement: Movement): Promise<string> {
  if (!('direction' in movement)) return 'Nothing here scrolls: all of it is in view.'
  const { width, height } = await turn.ask(await turn.document(), 'screenMetrics')
  const point = target ? (target.point ?? (await target.aim()).point) : { x: width / 2, y: height / 2 }
  const pixels = (movement.amount ?? WHEEL_PIXELS) * (/up|left/.test(movement.direction) ? -1 : 1)
  const isSideways = /left|right/.test(movement.direction)
  await turnWheel(turn, point, isSideways ? pixels : 0, isSideways ? 0 : pixels)
  return 'Nothing here has a scroll bar, so the mouse wheel was turned instead.'
}

export const scroll = defineAction({
  type: 'scroll',
  description:
    'Scroll the page, or the scroller that holds the target: in a direction (most of a screen, or amount pixels), or to y.',
  fields: Target.extend({
    direction: z.enum(['up', 'down', 'left', 'right']).optional(),
    amount: z.number().positive().optional(),
    y: z.union([z.number().min(0), z.literal('bottom')]).optional(),
  }),
  target: 'optional',
  changes: 'view',
  category: 'movement',
  sentence: ({ direction, y }, target) =>
    `Scroll ${target?.label ?? 'the page'} ${y === undefined ? (direction ?? '') : y === 'bottom' ? 'to the bottom' : y === 0 ? 'to the top' : `to ${y} px`}`.trim(),
  async perform(turn, { direction, amount, y }, target) {
    const movement = y === undefined ? direction && { direction, amount } : { y }
    if (!movement) throw new ActionError(NO_MOVEMENT)
    let document = target?.document ?? (await turn.document())
    let scrolled = await turn.tell(document, 'scroll', target?.id ?? null, movement)
    while (scrolled.kind === 'frame') {
      const inner = await turn.wait(turn.tab.documents.inside(document, scrolled.id))
      if (!inner) break
      document = inner
      scrolled = await turn.tell(document, 'scroll', null, movement)
    }
    if (scrolled.kind !== 'moved') return scrollByWheel(turn, target, movement)

    const { pixels, isPage, id, beyond } = scrolled
    const what = isPage
      ? document.holder
        ? 'The frame'
        : 'The page'
      : `The scroller [ref=${(await PageElement.at(turn, { document, id })).ref}]`
    return `${what} ${pixels === 0 ? 'is as far as it goes' : `moved ${Math.abs(pixels)} px`}${beyond && `, with ${beyond}`}.`
  },
  replay: { isIdempotent: true },
  stepProblem: ({ action }) => ((action.direction ?? action.y) === undefined ? NO_MOVEMENT : undefined),
  playwright: ({ action: { direction, amount, y } }, code) => [
    `await scroll(${code.target ?? 'page.locator("body")'}, ${code.options({ direction, amount, y })})`,
  ],
})
