import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { REPOSITORY, serveHub } from '#test/main/models/local/hub'
import { serveSite } from '#test/support/site'
import { needsSmallModel, SMALL_MODEL } from '#test/support/small-model'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { lendNodeToModel } from './model-on-node.ts'
import { link, operate } from './operator.ts'

needsElectron()
needsSmallModel()

/** It loads the model and reads the whole prompt, on a processor that other tests share. */
const FIRST_DECISION_MS = 60_000

test(
  'a newcomer with no key downloads the embedded model, and it finishes the goal',
  async () => {
    const hub = await serveHub(await readFile(SMALL_MODEL))
    // A model this small manages only a goal that is much like one of the prompt's examples.
    const site = await serveSite({
      '/': '<a href="/menu">Menu</a> <button onclick="location = `/booked`">Book</button>',
      '/booked': '<p>Your table is booked.</p><script>report("booked")</script>',
    })
    const { app, page } = await openWindow(await temporaryFolder(), { HF_ENDPOINT: hub.origin })
    await lendNodeToModel(app)
    const { button, standing } = operate(page)
    await page.getByLabel('Goal').fill('Book a table.')
    await page.getByLabel('Start address').fill(site.url)

    await link(page, 'Use the embedded model').click()
    await page.getByLabel('Model name').fill(REPOSITORY)
    await page.keyboard.press('Tab')
    await button('Download 145 MB and use it').waitFor()
    const audit = await auditor(page)
    await audit('embedded model')
    await button('Download 145 MB and use it').click()
    await link(page, 'Start a goal').click()
    await button('Start run').click()
    page.setDefaultTimeout(FIRST_DECISION_MS)
    await button('Approve').click()
    await standing('Unconfirmed')
    expect(site.reports).toEqual(['booked'])
  },
  2 * FIRST_DECISION_MS,
)
