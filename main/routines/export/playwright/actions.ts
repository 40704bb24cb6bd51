import { keysOf } from '#main/browser/input/keyboard'
import { WheelhouseError } from '#shared/errors'
import type { ActionStep } from '#shared/model/routines'
import { type Expressions, literal } from './expressions.ts'
import { Locators } from './locators.ts'

/** Nothing when none of them is set. */
function options(given: Record<string, unknown>): string {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null)
  return entries.length > 0 ? `{ ${entries.map(([name, value]) => `${name}: ${literal(value)}`).join(', ')} }` : ''
}

export function targetOf({ action, target }: ActionStep, write: Expressions): string | undefined {
  if (target) return new Locators(write).of(target)
  return typeof action.selector === 'string' ? `page.locator(${write.selector(action.selector)})` : undefined
}

function typing({ action }: ActionStep, target: string | undefined, write: Expressions): string {
  const text = write.typed(String(action.text))
  if (!target) return `await typeText(page, ${text})`
  if (action.atCaret === true) return `await typeAtCaret(${target}, ${text})`
  // A one-time code may go into a row of boxes, which pass the focus on.
  const isByKeys = /totp\s*\}\}$/i.test(String(action.text))
  return `await ${target}.${isByKeys ? 'pressSequentially' : 'fill'}(${text})`
}

function pressing({ action }: ActionStep, target: string | undefined, write: Expressions): string[] {
  const key = write.text(keysOf(String(action.key)).join('+'))
  const more = Number(action.times ?? 1) - 1
  return [
    `await ${target ?? 'page.keyboard'}.press(${key})`,
    ...(more > 0 ? [`for (let count = 0; count < ${more}; count++) await page.keyboard.press(${key})`] : []),
  ]
}

/** The statements that take an action. Dialogs are answered around the step that opens them. */
export function actionLines(step: ActionStep, write: Expressions): string[] {
  const { action, target: description, to, expects } = step
  const target = targetOf(step, write)
  const position = description?.point
  switch (action.type) {
    case 'navigate':
    case 'open': {
      const address = write.address(String(action.url))
      return [`await page.goto(${/^https?:/.test(String(action.url)) ? address : `addressFrom(page, ${address})`})`]
    }
    case 'back':
      return ['await page.goBack()']
    case 'click':
      if (expects.on !== undefined) return [`await setSwitch(${target}, ${expects.on})`]
      return [`await ${target}.click(${options({ button: action.button, clickCount: action.clicks, position })})`]
    case 'like':
      return [`await setSwitch(${target}, true)`]
    case 'hover':
      return [`await ${target}.hover(${options({ position })})`]
    case 'type':
      return [typing(step, target, write)]
    case 'press':
      return pressing(step, target, write)
    case 'select': {
      const option = String(action.option)
      if (!description || (description.tag ?? 'select') === 'select')
        return [`await choose(${target}, ${write.text(option)})`]
      return [`await ${target}.click()`, `await ${new Locators(write).option(description, option)}.click()`]
    }
    case 'scroll': {
      const { direction, amount, y } = action
      return [`await scroll(${target ?? 'page.locator("body")'}, ${options({ direction, amount, y })})`]
    }
    case 'drag': {
      if (action.via) throw new WheelhouseError('usage', 'A drag that draws a stroke cannot be exported to Playwright.')
      const how = options({ sourcePosition: position, targetPosition: to?.point, steps: 10 })
      return [`await ${target}.dragTo(${to && new Locators(write).of(to)}, ${how})`]
    }
    case 'upload':
      return [
        `await attach(${target}, [${[action.files]
          .flat()
          .map((file) => write.text(String(file)))
          .join(', ')}])`,
      ]
    case 'tab':
      return [`page = await switchTab(page, ${Number(action.index)}${action.close ? ', { close: true }' : ''})`]
    case 'wait':
      if (typeof action.text === 'string') return [`await checkText(page, ${write.text(action.text)})`]
      return [`await page.waitForTimeout(${Number(action.ms)})`]
    case 'play':
      return [`await play(page${target ? `, ${target}` : ''})`]
    case 'comment':
      return [`await comment(${target}, ${write.text(String(action.text))})`]
    case 'find':
    case 'read':
    case 'screenshot':
      return ['// This only showed the agent something.']
    default:
      throw new WheelhouseError('usage', `A script cannot take the action ${literal(action.type)}.`)
  }
}
