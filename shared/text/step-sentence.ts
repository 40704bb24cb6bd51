import { labelOf } from '../model/descriptions.ts'
import type { ActionStep, Step } from '../model/routines.ts'
import { secretInWords } from '../secrets.ts'

const LONGEST_QUOTE = 80
const SECRET = /^\{\{(?:secret:(.+)\.|(?=username|password|totp))(username|password|totp|new_password|shown)\}\}$/

function quote(content: unknown): string {
  const characters = Array.from(String(content).replace(/\s+/g, ' '))
  return `"${characters.slice(0, LONGEST_QUOTE).join('')}${characters.length > LONGEST_QUOTE ? '…' : ''}"`
}

function typing(text: unknown, field: string): string {
  if (text === '') return `Empty ${field}`
  const [, name, part] = SECRET.exec(String(text)) ?? []
  if (!part || (part === 'username' && !name)) return `Type ${quote(text)} into ${field}`
  return `Fill ${field} with ${name ? secretInWords({ name, field: part }) : `the ${part === 'totp' ? 'one-time code' : part}`}`
}

function clicking({ button, clicks }: ActionStep['action'], turnsOn: boolean | undefined): string {
  if (button === 'right') return 'Right-click'
  if (clicks === 2 || clicks === 3) return clicks === 2 ? 'Double-click' : 'Triple-click'
  return turnsOn === undefined ? 'Click' : `Switch ${turnsOn ? 'on' : 'off'}`
}

function scrolling({ direction, y }: ActionStep['action']): string {
  if (typeof y === 'number') return y === 0 ? 'to the top' : `to ${y} px`
  return y === 'bottom' ? 'to the bottom' : String(direction)
}

function actionSentence({ action, target, to, expects }: ActionStep): string {
  const selected = typeof action.selector === 'string' ? action.selector : undefined
  const label = target ? labelOf(target) : (selected ?? 'the page')
  switch (action.type) {
    case 'navigate':
    case 'open':
      return `Open ${String(action.url)}`
    case 'back':
      return 'Go back'
    case 'click':
      return `${clicking(action, expects.on)} ${label}`
    case 'hover':
      return `Hover over ${label}`
    case 'type':
      return typing(action.text, label)
    case 'press':
      return `Press ${String(action.key)}${Number(action.times) > 1 ? ` ${Number(action.times)} times` : ''}${target ? ` in ${label}` : ''}`
    case 'select':
      return `Choose ${quote(action.option)} in ${label}`
    case 'scroll':
      return `Scroll ${label} ${scrolling(action)}`
    case 'drag':
      return `Drag ${label}${to ? ` to ${labelOf(to)}` : ''}`
    case 'upload':
      return `Attach ${[action.files].flat().map(quote).join(', ')} with ${label}`
    case 'dialog':
      if (!action.accept) return 'Dismiss the dialog'
      return action.text ? `Answer the dialog with ${quote(action.text)}` : 'Accept the dialog'
    case 'tab':
      return `${action.close ? 'Close' : 'Switch to'} tab ${Number(action.index)}`
    case 'keep_secret':
      return `Keep a secret as the ${action.as === 'totp' ? 'key for one-time codes' : 'password'} of ${quote(action.account)}`
    case 'make_password':
      return `Make a new password for ${quote(action.account)}`
    case 'wait':
      return action.text ? `Wait for ${quote(action.text)}` : `Wait ${Number(action.ms ?? 0) / 1000} s`
    case 'find':
      return `Look for ${quote(action.text)}`
    case 'read':
      return `Read ${label}`
    case 'screenshot':
      return 'Take a picture'
    case 'play':
      return `Play ${target ? label : "the page's media"}`
    case 'like':
      return `Switch on ${label}`
    case 'comment':
      return `Post the comment ${quote(action.text)}`
    default:
      return `Do ${quote(action.type)}`
  }
}

/** What a step does, in words, whatever name it has been given. */
export function sentenceOf(step: Step): string {
  switch (step.kind) {
    case 'action':
      return `${actionSentence(step)}${step.optional ? ', if it is there' : ''}`
    case 'sign_in':
      return step.credential === null ? 'Sign in' : `Sign in as ${quote(step.credential)}`
    case 'script':
      return 'Run a script'
    case 'person':
      return `Wait for you: ${step.reason}`
    case 'goal':
      return `Have the agent do this: ${step.goal}`
    case 'extract':
      return `Keep the ${step.format} of ${step.target ? labelOf(step.target) : 'the page'} as ${quote(step.as)}`
    case 'check':
      return `Check that the page ${step.shown ? 'shows' : 'does not show'} ${quote(step.text)}`
    case 'repeat':
      return `Repeat for each row${step.containing ? ` that holds ${quote(step.containing)}` : ''}`
  }
}
