import { join } from 'node:path'
import axe from 'axe-core'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'

const THEMES = ['light', 'dark']
const SIZES = [
  { width: 1024, height: 700 },
  { width: 1440, height: 860 },
]

/** Runs in the page. The theme changes only colours, so the second one needs only the rules about those. */
async function seriousViolations(themes: string[]) {
  const { run } = Reflect.get(window, 'axe') as typeof axe
  const found: string[] = []
  for (const theme of themes) {
    document.documentElement.dataset.theme = theme
    const { violations } = await run(document.querySelector('[aria-modal=true]') ?? document, {
      resultTypes: ['violations'],
      runOnly: theme === themes[0] ? undefined : ['color-contrast', 'link-in-text-block'],
    })
    for (const { id, impact, nodes } of violations)
      if (impact === 'serious' || impact === 'critical')
        found.push(...nodes.map(({ html, failureSummary }) => `${theme}, ${id}: ${html} ${failureSummary}`))
  }
  return found
}

async function takePictures(page: Page, stem: string) {
  for (const size of SIZES.toReversed()) {
    await page.setViewportSize(size)
    for (const theme of THEMES) {
      await page.evaluate((name) => (document.documentElement.dataset.theme = name), theme)
      await page.screenshot({ path: `${stem} ${size.width} ${theme}.png` })
    }
  }
}

/** Gives a check of what the window shows. With `WHEELHOUSE_TEST_PICTURES=folder`, it also leaves pictures there. */
export async function auditor(page: Page) {
  const folder = process.env.WHEELHOUSE_TEST_PICTURES
  // A colour that is still fading would be measured half-way.
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await page.setViewportSize(SIZES[0]!)
  await page.evaluate(axe.source)
  return async (state: string) => {
    expect.soft(await page.evaluate(seriousViolations, THEMES), state).toEqual([])
    if (folder) await takePictures(page, join(folder, state))
  }
}
