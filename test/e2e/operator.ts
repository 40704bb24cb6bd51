import type { Page } from 'playwright-core'
import type { Point } from '#shared/model/geometry'
import type { ModelChoice } from '#shared/model/settings'
import { type Answer, serveModel } from '#test/support/model-server'

/** What an operator does with the run screen, in the window or in a browser. */
export function operate(page: Page) {
  const view = page.getByLabel('Live view')
  const button = (name: string) => page.getByRole('button', { name })
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor()
  const standing = (text: string) => page.getByRole('status').getByText(text, { exact: true }).waitFor()

  /** Where a point of the page is on the screen, going by nothing but the view's box and the picture in it. */
  async function onScreen({ x, y }: Point) {
    const box = (await view.boundingBox())!
    const width = await view.locator('canvas').evaluate(async (canvas: HTMLCanvasElement) => {
      for (;;) {
        const picture = await createImageBitmap(canvas)
        // The size of a canvas on which nothing has been drawn yet.
        if (picture.width !== 300) return picture.width
        await new Promise(requestAnimationFrame)
      }
    })
    const scale = box.width / width
    return [box.x + x * scale, box.y + y * scale] as const
  }

  return {
    view,
    button,
    sees,
    standing,
    onScreen,
    click: async (point: Point, options?: Parameters<Page['mouse']['click']>[2]) =>
      page.mouse.click(...(await onScreen(point)), options),
    address: () => page.getByRole('textbox', { name: 'Address' }).inputValue(),
    takeControl: async () => {
      await view.waitFor()
      await button('Take control').first().click()
      await standing('You are driving')
    },
  }
}

export const NEEDS_PERSON = { type: 'ask_person', reason: 'Please sign in' }

export const link = (page: Page, name: string) => page.getByRole('link', { name })
export const listed = (page: Page, group: string) => page.getByRole('region', { name: group }).getByRole('link')

export const toolCall = (tool: string, args: object) => ({
  tool,
  args: JSON.stringify({ ...args, shortExplanation: 'As scripted', progress: 50 }),
})

/** A model whose decisions and checks are scripted apart. A check passes unless `whatIsLeft` names something. */
export function serveAgent(
  decide: (index: number) => Answer,
  whatIsLeft: (index: number) => string | undefined = () => undefined,
) {
  return serveModel('openai-compatible', decide, (index) => {
    const left = whatIsLeft(index)
    return { tool: 'verdict', args: JSON.stringify({ evidence: 'As scripted', met: left === undefined, left }) }
  })
}

export async function setUpModel(page: Page, { provider, name, baseUrl = '' }: ModelChoice) {
  await link(page, 'Settings').click()
  await page.getByLabel('Provider').selectOption(provider)
  await page.getByLabel('Model name').fill(name)
  await page.getByLabel('Server address').fill(baseUrl)
  await page.keyboard.press('Enter')
  await link(page, 'Go to your goal').waitFor()
}
