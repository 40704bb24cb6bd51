/** Playwright finds a script's elements, and hands them to our own actions. */

import { randomUUID } from 'node:crypto'
import type { Locator, Page } from 'playwright-core'
import { z } from 'zod'
import { PageElement } from '#main/browser/element'
import { ActionError, Gone } from '#main/browser/errors'
import { POINT_EVENT } from '#main/browser/in-page/page-world/world-events'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { Chain } from './sandbox.ts'

const LINKS = new Set(
  `locator frameLocator getByAltText getByLabel getByPlaceholder getByRole getByTestId getByText getByTitle
  and contentFrame filter first last nth or owner`.split(/\s+/),
)
const Pattern = z.object({ regExp: z.string(), flags: z.string() })
export const Nested = z.object({ chain: Chain })

/** A pattern is only ever matched in the page. */
function revive(page: Page, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined
  const pattern = Pattern.safeParse(value).data
  if (pattern) return new RegExp(pattern.regExp, pattern.flags)
  const nested = Nested.safeParse(value).data
  if (nested) return locatorOf(page, nested.chain)
  // Playwright takes an object with its private fields for a locator.
  const fields = Object.entries(value).filter(([key]) => !key.startsWith('_'))
  return Object.fromEntries(fields.map(([key, each]) => [key, revive(page, each)]))
}

export function locatorOf(page: Page, chain: Chain): Locator {
  const found = chain.reduce<object>((from, [name, args]) => {
    const link: unknown = LINKS.has(name) && Reflect.get(from, name)
    if (typeof link !== 'function') throw new ActionError(`${name} is not available at this point of a locator.`)
    return Reflect.apply(
      link,
      from,
      args.map((each) => revive(page, each)),
    )
  }, page)
  if (found === page || !('waitFor' in found)) throw new ActionError('Find an element inside the frame first.')
  return found as Locator
}

/** Of the current tab. Playwright's world and ours share only the DOM, so the element is pointed out by an event. */
export async function elementOf(turn: Turn, locator: Locator, timeout: number): Promise<PageElement> {
  const mark = randomUUID()
  await locator.evaluate(
    (element, { type, detail }) => void element.dispatchEvent(new CustomEvent(type, { detail, composed: true })),
    { type: POINT_EVENT, detail: mark },
    { timeout },
  )
  for (const document of await shownDocuments(turn)) {
    const id = await turn.ask(document, 'pointedOut', mark)
    if (id !== null) return PageElement.at(turn, { document, id })
  }
  throw new Gone()
}
