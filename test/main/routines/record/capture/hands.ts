import type { Locator } from 'playwright-core'
import { expect } from 'vitest'
import type { Session } from '#main/browser/session'
import type { MouseButton } from '#shared/model/actions'
import type { Point } from '#shared/model/geometry'
import type { PersonInput, PromptAnswer } from '#shared/model/view'

type Modifiers = Extract<PersonInput, { kind: 'move' }>['modifiers']
type Spot = string | Locator | Point

/** A person who looks where things are, and works them with the input that the live view sends. */
export function handsOn(session: Session, send: (input: PersonInput) => Promise<unknown>) {
  const tab = () => session.workspace.tabs.current

  async function pointOf(spot: Spot): Promise<Point> {
    if (typeof spot !== 'string' && 'x' in spot) return spot
    const locator = (typeof spot === 'string' ? tab().page.locator(spot) : spot).filter({ visible: true }).first()
    await locator.scrollIntoViewIfNeeded({ timeout: 10_000 })
    const { x, y, width, height } = (await locator.boundingBox())!
    return { x: x + width / 2, y: y + height / 2 }
  }

  async function hover(spot: Spot) {
    const point = await pointOf(spot)
    await send({ kind: 'move', ...point, modifiers: [] })
    return point
  }

  async function click(spot: Spot, { button = 'left' as MouseButton, times = 1, modifiers = [] as Modifiers } = {}) {
    const point = await hover(spot)
    for (let clicks = 1; clicks <= times; clicks++)
      for (const down of [true, false]) await send({ kind: 'button', ...point, button, down, clicks, modifiers })
  }

  async function press(key: string, ...modifiers: Modifiers) {
    for (const down of [true, false]) await send({ kind: 'key', key, code: '', keyCode: 0, down, modifiers })
  }

  async function drag(source: Spot, ...path: Spot[]) {
    let at = await hover(source)
    const button = (down: boolean) => send({ kind: 'button', ...at, button: 'left', down, clicks: 1, modifiers: [] })
    await button(true)
    for (const spot of path) {
      const [from, to] = [at, await pointOf(spot)]
      for (const part of [0.25, 0.5, 0.75, 1])
        at = await hover({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part })
    }
    await button(false)
  }

  async function answer(given: PromptAnswer) {
    await expect.poll(() => tab().prompts.current).not.toBeNull()
    await send({ kind: 'answer', answer: given })
  }

  return {
    send,
    hover,
    click,
    press,
    drag,
    answer,
    page: () => tab().page,
    async type(text: string) {
      for (const key of text) await press(key)
    },
    async wheel(spot: Spot, deltaY: number) {
      await send({ kind: 'wheel', ...(await pointOf(spot)), deltaX: 0, deltaY, modifiers: [] })
    },
    /** Waits until the current tab has loaded an address that holds this. */
    async arrives(part: string) {
      await expect.poll(() => tab().document?.isRecorded && tab().url).toContain(part)
      await tab().page.waitForLoadState()
    },
  }
}

export type Hands = ReturnType<typeof handsOn>
