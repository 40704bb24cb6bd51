/** The calls that become actions, which the step loop then takes as it does any other. */

import type { Locator } from 'playwright-core'
import { z } from 'zod'
import { parseAction } from '#main/actions/parse'
import { OutOfReach, type PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import { focusedElement } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { placeholdersIn } from '#main/secrets/placeholders'
import { type Action, MouseButton } from '#shared/model/actions'
import { Point } from '#shared/model/geometry'
import { elementOf, locatorOf, Nested } from './locators.ts'
import { type CallAction, type Method, method, NotYet, options, type CallResult, type Scene } from './method.ts'
import { forward, newTab, ownAction, reload } from './own-actions.ts'

const plain = options({})
const force = z.boolean().optional()
const forcible = options({ force })
const ofClick = options({ force, button: MouseButton.optional(), clickCount: z.int().optional() })
const Typed = z
  .string()
  .refine(
    (text) => placeholdersIn(text).every(({ field }) => field === 'shown'),
    'A script has no vault, so {{secret:…}} is not filled in. Put a sign-in step before it',
  )
const Option = z.union([z.string(), z.strictObject({ value: z.string(), label: z.string(), index: z.int() }).partial()])

type Given = z.output<typeof ofClick>

const once = (action: Action): CallAction => ({ parsed: parseAction(action) })
const again = (action: Action): CallAction => ({ ...once(action), isRepeatable: true })
const NOTHING = { value: undefined }

const attached = ({ turn, locator, timeout }: Scene): Promise<PageElement> => elementOf(turn, locator(), timeout)

async function usable(
  { turn, locator, timeout }: Scene,
  given?: Given,
  found: Locator = locator(),
): Promise<PageElement> {
  if (given?.force) return elementOf(turn, found, timeout)
  await found.waitFor({ timeout })
  const element = await elementOf(turn, found, timeout)
  if (element.facts.disabled) throw new NotYet(`It is disabled: ${element.label}.`)
  return element
}

async function uncovered(scene: Scene, given?: Given): Promise<PageElement> {
  const element = await usable(scene, given)
  if (given?.force) return element
  await element.aim().catch((error: unknown) => {
    throw error instanceof OutOfReach ? new NotYet(error.message) : error
  })
  return element
}

async function focused(scene: Scene): Promise<void> {
  const { turn } = scene
  const element = await attached(scene)
  if ((await focusedElement(turn))?.ref === element.ref) return
  await turn.tell(element.document, 'focus', element.id)
  if (!element.isWholePage && (await focusedElement(turn))?.ref !== element.ref)
    throw new NotYet(`The focus cannot be given to ${element.label}.`)
}

const clicking = (given: Given): Action => ({ type: 'click', button: given?.button, clicks: given?.clickCount })

async function setChecked(scene: Scene, isWanted: boolean, given: Given): Promise<CallResult> {
  const { facts, label } = await attached(scene)
  if (facts.on === null) throw new ActionError(`It is no checkbox, radio button or switch: ${label}.`)
  return facts.on === isWanted ? NOTHING : again({ type: 'click', ref: (await uncovered(scene, given)).ref })
}

const typeInto = method('act', [Typed, plain], async (scene, text) => {
  await focused(scene)
  return once({ type: 'type', text })
})

async function responseOf(turn: Turn): Promise<unknown> {
  const { tab } = turn
  const entry = 'performance.getEntriesByType("navigation")[0]?.responseStatus'
  const status: unknown = await turn.wait(tab.page.evaluate(entry))
  return typeof status === 'number' && status > 0 ? { status, url: tab.url } : null
}

function moving(callAction: (turn: Turn) => CallAction | Promise<CallAction>): Method {
  return method('act', [plain], async ({ turn }) => ({ ...(await callAction(turn)), value: responseOf }))
}

export const acts: Record<string, Method> = {
  'locator.click': method('act', [ofClick], async (scene, given) =>
    once({ ...clicking(given), ref: (await uncovered(scene, given)).ref }),
  ),
  'locator.dblclick': method('act', [ofClick], async (scene, given) =>
    once({ ...clicking(given), clicks: 2, ref: (await uncovered(scene, given)).ref }),
  ),
  'locator.hover': method('act', [forcible], async (scene) => {
    await scene.locator().waitFor({ timeout: scene.timeout })
    return again({ type: 'hover', ref: (await attached(scene)).ref })
  }),
  'locator.check': method('act', [forcible], (scene, given) => setChecked(scene, true, given)),
  'locator.uncheck': method('act', [forcible], (scene, given) => setChecked(scene, false, given)),
  'locator.setChecked': method('act', [z.boolean(), forcible], setChecked),
  'locator.fill': method('act', [Typed, forcible], async (scene, text, given) =>
    again({ type: 'type', text, ref: (await usable(scene, given)).ref }),
  ),
  'locator.clear': method('act', [forcible], async (scene, given) =>
    again({ type: 'type', text: '', ref: (await usable(scene, given)).ref }),
  ),
  'locator.type': typeInto,
  'locator.pressSequentially': typeInto,
  'locator.press': method('act', [z.string(), plain], async (scene, key) => {
    await focused(scene)
    return once({ type: 'press', key })
  }),
  'locator.focus': method('act', [plain], (scene) => focused(scene).then(() => NOTHING)),
  'locator.blur': method('act', [plain], async (scene) => {
    const { ref, label } = await attached(scene)
    const perform = (turn: Turn): Promise<void> => turn.touch(() => scene.locator().blur({ timeout: scene.timeout }))
    return {
      parsed: ownAction({ type: 'blur', ref }, { sentence: `Leave ${label}`, changes: 'page', perform }),
      isRepeatable: true,
    }
  }),
  'locator.scrollIntoViewIfNeeded': method('act', [plain], async (scene) => {
    await (await attached(scene)).aim({ throughCovers: true })
    return NOTHING
  }),
  'locator.selectOption': method('act', [Option, forcible], async (scene, wanted, given) => {
    const { ref, document, id } = await usable(scene, given)
    const listed = (turn: Turn): Promise<{ value: string | null; selected: boolean }[]> =>
      turn.ask(document, 'optionsOf', id)
    const option =
      typeof wanted === 'string'
        ? wanted
        : (wanted.value ?? wanted.label ?? (await listed(scene.turn))[wanted.index ?? -1]?.value)
    if (typeof option !== 'string') throw new NotYet(`There is no option ${JSON.stringify(wanted)}.`)
    const value = async (turn: Turn): Promise<unknown> =>
      (await listed(turn)).flatMap((each) => (each.selected ? each.value : []))
    return { ...again({ type: 'select', ref, option }), value }
  }),
  'locator.setInputFiles': method('act', [z.union([z.string(), z.array(z.string())]), plain], async (scene, files) =>
    once({ type: 'upload', ref: (await attached(scene)).ref, files: [files].flat() }),
  ),
  'locator.dragTo': method('act', [Nested, forcible], async (scene, { chain }, given) => {
    const to = await usable(scene, given, locatorOf(scene.tab.page, chain))
    return once({ type: 'drag', ref: (await usable(scene, given)).ref, to: { ref: to.ref } })
  }),

  'keyboard.press': method('act', [z.string(), plain], (_, key) => once({ type: 'press', key })),
  'keyboard.type': method('act', [Typed, plain], (_, text) => once({ type: 'type', text })),
  'mouse.click': method('act', [Point, ofClick], (_, coordinates, given) => once({ ...clicking(given), coordinates })),
  'mouse.move': method('act', [Point], (_, coordinates) => again({ type: 'hover', coordinates })),
  'mouse.drag': method('act', [Point, Point], (_, coordinates, to) =>
    once({ type: 'drag', coordinates, to: { coordinates: to } }),
  ),
  'mouse.wheel': method('act', [Point, z.number(), z.number()], (_, coordinates, x, y) => {
    const direction = Math.abs(x) > Math.abs(y) ? (x > 0 ? 'right' : 'left') : y > 0 ? 'down' : 'up'
    const amount = Math.max(Math.abs(x), Math.abs(y))
    return amount === 0 ? NOTHING : again({ type: 'scroll', coordinates, direction, amount })
  }),

  'page.goto': method('act', [z.string(), plain], (_, url) => ({
    ...again({ type: 'navigate', url }),
    value: responseOf,
  })),
  'page.goBack': moving(() => once({ type: 'back' })),
  'page.goForward': moving(async (turn) => ({ parsed: await forward(turn) })),
  'page.reload': moving((turn) => ({ parsed: reload(turn), isRepeatable: true })),
  'page.bringToFront': method('act', [plain], () => NOTHING),
  'page.close': method('act', [plain], ({ turn, tab }) =>
    once({ type: 'tab', index: turn.workspace.tabs.all.indexOf(tab), close: true }),
  ),
  'context.newPage': method('read', [plain], ({ turn }) => ({ parsed: newTab(turn) })),
  'dialog.accept': method('act', [z.string().optional()], (_, text) => once({ type: 'dialog', accept: true, text })),
  'dialog.dismiss': method('act', [plain], () => once({ type: 'dialog', accept: false })),
}
