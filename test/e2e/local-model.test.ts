import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { REPOSITORY, serveHub } from '#test/main/models/local/hub'
import { serveSite } from '#test/support/site'
import { needsSmallModel, SMALL_MODEL } from '#test/support/small-model'
import { temporaryFolder } from '#test/support/temporary-folder'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()
needsSmallModel()

test('a newcomer with no key downloads the embedded model, and it finishes the goal', async () => {
  const hub = await serveHub(await readFile(SMALL_MODEL))
  const site = await serveSite({
    '/': '<a href="/shop">Shop</a> <a href="/contact">Contact</a>',
    '/contact': '<h1>Contact</h1><script>report("contact")</script>',
  })
  const { page } = await openWindow(await temporaryFolder(), { HF_ENDPOINT: hub.origin })
  const { button, standing } = operate(page)
  await page.getByLabel('Goal').fill('Go to the contact page.')
  await page.getByLabel('Start address').fill(site.url)

  await link(page, 'Use the embedded model').click()
  await page.getByLabel('Model name').fill(REPOSITORY)
  await page.keyboard.press('Tab')
  await button('Download 145 MB and use it').click()
  await link(page, 'Start a goal').click()
  await button('Start run').click()
  await standing('Done')
  expect(site.reports).toEqual(['contact'])
})
