import type { Browser, Locator, Page } from 'playwright-core'
import { freePort } from '#test/support/free-port'
import { launchBare, VIEWPORT } from '../../steps.ts'
import type { Wheelhouse } from '../../wheelhouse.ts'
import { runRoutine } from '../runs.ts'
import type { Plan, Witness } from './plan.ts'
import type { SceneStep } from './scenes.ts'

const ACTION_MS = 10_000

/** Takes a scene's steps at this address, and answers with why it stopped, if it did. */
export type Player = (url: string, plan: Plan) => Promise<string | undefined>

/** Opens the page, and works there once the witness knows the targets and nothing more is to come. */
export async function onPage<Result>(
  browser: Browser,
  url: string,
  { viewport = VIEWPORT }: Plan,
  work: (page: Page, selectors: string[]) => Promise<Result>,
) {
  const page = await browser.newPage({ viewport })
  try {
    await page.goto(url)
    page.setDefaultTimeout(ACTION_MS)
    return await work(page, await page.evaluate(() => (window as unknown as { witness: Witness }).witness.selectors))
  } finally {
    await page.close()
  }
}

function act(locator: Locator, action: SceneStep['action']) {
  if (action.type === 'type') return locator.fill(action.text)
  return action.type === 'select' ? locator.selectOption(action.option) : locator.click()
}

async function takeSteps(page: Page, { steps }: Plan, selectors: string[]) {
  const start = page.url()
  for (const [index, { action }] of steps.entries()) {
    const locator = page.locator(selectors[index]!)
    // The page is complete, so waiting would only end in Playwright's timeout.
    if ((await locator.count()) === 0) throw new Error(`Nothing is ${String(locator)}.`)
    await act(locator, action)
  }
  await page.waitForURL((url) => url.href !== start)
}

const played = (steps: Promise<void>) =>
  steps.then(
    () => undefined,
    (error: Error) => error.message.split('\n')[0],
  )

/** What Playwright's codegen writes for these elements, as selectors that another page can use. */
export async function generatedFor(page: Page, selectors: string[]) {
  // Codegen throws in a form whose `id` is shadowed by a field of that name.
  await page
    .locator('[type=hidden][name=id]')
    .evaluateAll((fields) => fields.forEach((field) => field.removeAttribute('name')))
  const locators = await Promise.all(selectors.map((selector) => page.locator(selector).normalize()))
  return locators.map((locator) => (locator as unknown as { _selector: string })._selector)
}

export const script =
  (browser: Browser, generated: string[]): Player =>
  (url, plan) =>
    onPage(browser, url, plan, (page) => played(takeSteps(page, plan, generated)))

/** Stands for a person: it is told which elements are right, and needs them to be visible, uncovered and working. */
export const person =
  (browser: Browser): Player =>
  (url, plan) =>
    onPage(browser, url, plan, (page, selectors) => played(takeSteps(page, plan, selectors)))

export const routine =
  (wheelhouse: Wheelhouse, name: string, values: Record<string, string>): Player =>
  async (url, { viewport }) => {
    const request = { routine: name, url, values }
    if (!viewport) return (await runRoutine(wheelhouse, request)).error
    // The engine's own browser has one size, so it is attached to one of another.
    const port = await freePort()
    const browser = await launchBare(
      `--remote-debugging-port=${port}`,
      `--window-size=${viewport.width},${viewport.height}`,
    )
    try {
      const attached = { kind: 'attached', cdpUrl: `http://127.0.0.1:${port}` } as const
      return (await runRoutine(wheelhouse, { ...request, browser: attached })).error
    } finally {
      await browser.close()
    }
  }
