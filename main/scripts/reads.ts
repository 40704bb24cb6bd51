/** The calls that leave the page as it is. */

import { decode, encode } from 'jpeg-js'
import type { Locator } from 'playwright-core'
import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { type Picture, takePicture } from '#main/browser/observation/picture'
import type { Box } from '#shared/model/geometry'
import { elementOf } from './locators.ts'
import { type Method, method, options, type Scene } from './method.ts'
import { learnSecrets } from './secrets.ts'

const plain = options({})

function reading(read: (locator: Locator, wait: { timeout: number }) => Promise<unknown>): Method {
  return method('read', [plain], async ({ locator, timeout }) => ({ value: await read(locator(), { timeout }) }))
}

/** Markup may hold what is in a field. */
function readingMarkup(read: (scene: Scene) => Promise<string>): Method {
  return method('look', [plain], async (scene) => {
    const value = await read(scene)
    await learnSecrets(scene.turn)
    return { value }
  })
}

async function unlessSecret({ turn, locator, timeout }: Scene, value: string | null): Promise<{ value: unknown }> {
  return { value: value && (await elementOf(turn, locator(), timeout)).facts.secret ? '[secret]' : value }
}

function cropped(picture: Picture, box: Box): Buffer {
  const { data, ...size } = decode(picture.data, { useTArray: true })
  const [left, top] = [Math.max(0, Math.round(box.x)), Math.max(0, Math.round(box.y))]
  const width = Math.min(size.width, Math.round(box.x + box.width)) - left
  const height = Math.min(size.height, Math.round(box.y + box.height)) - top
  if (width <= 0 || height <= 0) throw new ActionError('It is not on the screen.')
  const starts = Array.from({ length: height }, (_, row) => ((top + row) * size.width + left) * 4)
  return encode({ width, height, data: Buffer.concat(starts.map((at) => data.subarray(at, at + width * 4))) }, 90).data
}

export const reads: Record<string, Method> = {
  'locator.allInnerTexts': reading((locator) => locator.allInnerTexts()),
  'locator.allTextContents': reading((locator) => locator.allTextContents()),
  'locator.boundingBox': reading((locator, wait) => locator.boundingBox(wait)),
  'locator.count': reading((locator) => locator.count()),
  'locator.innerText': reading((locator, wait) => locator.innerText(wait)),
  'locator.isChecked': reading((locator, wait) => locator.isChecked(wait)),
  'locator.isDisabled': reading((locator, wait) => locator.isDisabled(wait)),
  'locator.isEditable': reading((locator, wait) => locator.isEditable(wait)),
  'locator.isEnabled': reading((locator, wait) => locator.isEnabled(wait)),
  'locator.isHidden': reading((locator) => locator.isHidden()),
  'locator.isVisible': reading((locator) => locator.isVisible()),
  'locator.textContent': reading((locator, wait) => locator.textContent(wait)),
  'locator.ariaSnapshot': readingMarkup(({ locator, timeout }) => locator().ariaSnapshot({ timeout })),
  'locator.innerHTML': readingMarkup(({ locator, timeout }) => locator().innerHTML({ timeout })),
  'locator.inputValue': method('look', [plain], async (scene) =>
    unlessSecret(scene, await scene.locator().inputValue({ timeout: scene.timeout })),
  ),
  'locator.getAttribute': method('look', [z.string(), plain], async (scene, name) => {
    const value = await scene.locator().getAttribute(name, { timeout: scene.timeout })
    return name.toLowerCase() === 'value' ? unlessSecret(scene, value) : { value }
  }),
  'locator.waitFor': method(
    'read',
    [options({ state: z.enum(['attached', 'detached', 'visible', 'hidden']).optional() })],
    async ({ locator, timeout }, given) => ({ value: await locator().waitFor({ state: given?.state, timeout }) }),
  ),
  'locator.screenshot': method(
    'look',
    [options({ type: z.literal('jpeg').optional() })],
    async ({ turn, locator, timeout }) => {
      await (await elementOf(turn, locator(), timeout)).aim({ throughCovers: true })
      const box = await (await elementOf(turn, locator(), timeout)).box()
      return { value: cropped(await takePicture(turn), box) }
    },
  ),

  'page.content': readingMarkup(({ tab }) => tab.page.content()),
  'page.screenshot': method(
    'look',
    [options({ type: z.enum(['png', 'jpeg']).optional(), fullPage: z.boolean().optional() })],
    async ({ turn }, given) => ({
      value: (await takePicture(turn, { format: given?.type ?? 'png', fullPage: given?.fullPage })).data,
    }),
  ),
  'page.title': method('read', [plain], async ({ tab }) => ({ value: await tab.page.title() })),
  'page.waitForLoadState': method(
    'read',
    [z.enum(['load', 'domcontentloaded', 'networkidle']).nullish(), plain],
    async ({ tab, timeout }, state) => ({ value: await tab.page.waitForLoadState(state ?? 'load', { timeout }) }),
  ),
}
