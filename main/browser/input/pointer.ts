/** The agent's mouse. Its events are trusted input, sent to the browser and never to the operating system. */

import type { MouseButton } from '#shared/model/actions'
import type { Point } from '#shared/model/geometry'
import { OutOfReach, type PageElement } from '../element.ts'
import { failIfBlocked, unlessGone } from '../errors.ts'
import type { Landing } from '../in-page/act/press-guard.ts'
import type { Turn } from '../turn.ts'
import { ensuringArrival } from './arrival.ts'

const DRAG_MOVES = 8
/** Drag libraries begin a drag only once the pointer has moved this far. */
const DRAG_START = [6, 12].map((x) => ({ x, y: 0 }))

export interface Press {
  button?: MouseButton
  clicks?: number
}

function send(turn: Turn, dispatch: () => Promise<void>): Promise<void> {
  return turn.touch(() => turn.workspace.ownInput.send('pointer', dispatch))
}

export async function clickAt(turn: Turn, { x, y }: Point, { button, clicks }: Press = {}): Promise<void> {
  await send(turn, () => turn.tab.page.mouse.click(x, y, { button, clickCount: clicks })).catch(unlessGone)
}

/** Resolves to false when the element slipped from under the pointer between the press and the release. */
export async function click(turn: Turn, element: PageElement, press: Press = {}): Promise<boolean> {
  await element.refuseIfDisabled('No click was sent')
  return ensuringArrival(turn, element, 'click', () => sendClick(turn, element, press))
}

async function sendClick(turn: Turn, element: PageElement, press: Press): Promise<boolean> {
  if (element.point) return clickAt(turn, element.point, press).then(() => true)

  const { document, id } = element
  const { local, point } = await element.aim().catch(failIfBlocked)
  let landed: Promise<Landing | null>
  try {
    await turn.tell(document, 'guardPress', id, local).catch(failIfBlocked)
    await clickAt(turn, point, press)
  } finally {
    // Sent whatever happened, so that the guard cannot swallow a click of the person's.
    landed = document.call('endGuard').catch(() => null)
  }
  // A page that is leaving answers no calls, and has plainly had its click.
  const { traffic } = turn.tab
  const landing = await turn.wait(landed, traffic.isExpecting || traffic.destination ? 0 : 1000).catch(() => null)
  if (!landing) return true
  if (landing.strayedTo !== null) throw new OutOfReach(element, await element.sibling(landing.strayedTo))
  return !landing.hasSlipped
}

async function pointOn(element: PageElement): Promise<Point> {
  return element.point ?? (await element.aim()).point
}

function moveTo(turn: Turn, { x, y }: Point): Promise<void> {
  return send(turn, () => turn.tab.page.mouse.move(x, y))
}

export async function hover(turn: Turn, element: PageElement): Promise<void> {
  await moveTo(turn, await pointOn(element))
}

export async function turnWheel(turn: Turn, at: Point, deltaX: number, deltaY: number): Promise<void> {
  await moveTo(turn, at)
  await turn.touch(() => turn.workspace.ownInput.send('wheel', () => turn.tab.page.mouse.wheel(deltaX, deltaY)))
}

/** `via` lists points to pass through, as offsets from the start of the drag. */
export async function drag(turn: Turn, source: PageElement, target: PageElement, via: Point[] = []): Promise<void> {
  const { mouse } = turn.tab.page
  // The target is checked first, so that an unreachable one fails the drag before anything is picked up.
  await pointOn(target)
  const from = await pointOn(source)
  await moveTo(turn, from)
  let hasArrived = false
  turn.signal.throwIfAborted()
  try {
    await send(turn, () => mouse.down())
    const way = (via.length > 0 ? via : DRAG_START).map(({ x, y }) => ({ x: from.x + x, y: from.y + y }))
    for (const point of way) await moveTo(turn, point)
    const last = way.at(-1) ?? from
    // Some libraries wait for a long press, and most rearrange the page once the drag has begun.
    await turn.settle()
    const to = target.point ?? (await target.aim({ throughCovers: true })).point
    for (let move = 1; move <= DRAG_MOVES; move++) {
      const share = move / DRAG_MOVES
      await moveTo(turn, { x: last.x + (to.x - last.x) * share, y: last.y + (to.y - last.y) * share })
    }
    // A drop needs one more `dragover` on the element that the pointer has entered.
    await moveTo(turn, to)
    await turn.settle()
    hasArrived = true
  } finally {
    await turn.undo(() =>
      turn.workspace.ownInput.send('pointer', async () => {
        if (!hasArrived) await mouse.move(from.x, from.y)
        await mouse.up()
      }),
    )
  }
}
