/** The one-line commands in which the embedded model answers: a grammar of those that fit the page, and their actions. */

import type { Action } from '#shared/model/actions'
import { type HistoryEntry, MalformedReply, type Situation } from '../decider.ts'
import type { Control, Page } from './page.ts'

type Step = Extract<HistoryEntry, { kind: 'step' }>

const FIELDS = new Set(['textbox', 'searchbox', 'spinbutton', 'slider', 'combobox'])
const TOGGLES = new Set(['checkbox', 'radio', 'switch'])
const CONTAINERS = ['form', 'group', 'iframe', 'listbox', 'region', 'tabpanel', 'dialog']
const PASSIVE = new Set(['textbox', 'searchbox', 'spinbutton', 'slider', ...CONTAINERS])
const KEYS = ['Enter', 'Escape', 'Tab', 'ArrowDown', 'ArrowUp']
const WAIT_MS = 1000
const AIMED_COMMAND = /^(click|hover|fill|set|attach) (\w+(?: "(?:[^"\\]|\\.)*")?(?: \[ref=\w+\])?)(?: \w+ (.*))?$/s

const TEXT_RULES = String.raw`character ::= [^"\\\x00-\x1F] | "\\" ["\\n]
text ::= "\"" character{0,400} "\""
words ::= "\"" [^"\\\x00-\x20\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF] character{0,240} "\""`

/** Text from a page stays text in the grammar: all but letters and digits is written by its number. */
function literal(text: string): string {
  const escaped = text.replace(/[^A-Za-z0-9 ]/gu, (character) =>
    /\p{Surrogate}/u.test(character) ? '' : `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`,
  )
  return `"${escaped}"`
}

const anyOf = (rules: string[]): string => `(${rules.join(' | ')})`
const oneText = (texts: readonly string[]): string => anyOf(texts.map((text) => literal(JSON.stringify(text))))
const isNativeList = ({ states }: Control): boolean => states.some((state) => state.startsWith('options: '))
const isFileField = ({ states }: Control): boolean => states.includes('type=file')

/** The steps since the operator last had a say. */
function latestSteps(history: readonly HistoryEntry[]): Step[] {
  return history.slice(history.findLastIndex(({ kind }) => kind !== 'step') + 1).filter((each) => each.kind === 'step')
}

/**
 * A small model's commonest mistake is to repeat itself. So until something else is done, what has just been filled
 * in, has failed or has changed nothing is not offered again. Each is given as `type ref`.
 */
function spentBy(steps: Step[], controls: Control[]): Set<string> {
  const toggles = new Set(controls.filter(({ role }) => TOGGLES.has(role)).map(({ ref }) => ref))
  const isSpent = ({ action, ok, report }: Step): boolean =>
    !ok ||
    ['type', 'select', 'upload'].includes(action.type) ||
    toggles.has(String(action.ref)) ||
    /did not change/.test(report)
  const spent = steps.slice(steps.findLastIndex((step) => !isSpent(step)) + 1)
  return new Set(spent.map(({ action }) => [action.type, action.ref].filter(Boolean).join(' ')))
}

/**
 * Its next commonest is to press the button that a goal ends with before it has filled in anything. Words that a goal
 * quotes and that name nothing on the page are likely meant for an empty field. That is a guess, so it holds only for as
 * long as the run has done nothing but type.
 */
function hasTextToEnter(goal: string, steps: Step[], controls: Control[]): boolean {
  if (steps.some(({ action, ok }) => action.type !== 'type' || !ok)) return false
  const isNamed = (words: string): boolean =>
    controls.some(({ role, label }) => role !== 'text' && label.toLowerCase().includes(words.toLowerCase()))
  const quoted = [...goal.matchAll(/["“]([^"“”]+)["”]/g)].filter(([, words = '']) => !isNamed(words))
  return quoted.length > steps.length && controls.some(({ states }) => states.includes('empty'))
}

function commandsOn({ controls, otherTabs, scrolls }: Page, { goal, history, files }: Situation): (string | false)[] {
  const steps = latestSteps(history)
  const spent = spentBy(steps, controls)
  const isEarly = hasTextToEnter(goal, steps, controls)
  const plain = (type: string, rule: string): string | false => !spent.has(type) && rule
  function aimed(
    type: string,
    verb: string,
    fits: (control: Control) => boolean,
    rest: (control: Control) => string = () => '',
  ): string | false {
    const targets = controls.filter((control) => fits(control) && !spent.has(`${type} ${control.ref}`))
    return targets.length > 0 && `"${verb} " ${anyOf(targets.map((each) => `${literal(each.label)} ${rest(each)}`))}`
  }
  const isTypable = (control: Control): boolean =>
    FIELDS.has(control.role) && !isNativeList(control) && !control.states.includes('readonly')
  const isClickable = (control: Control): boolean =>
    (!PASSIVE.has(control.role) || control.states.includes('readonly')) &&
    !isNativeList(control) &&
    !isFileField(control) &&
    !(isEarly && control.role === 'button')

  return [
    aimed('click', 'click', isClickable),
    aimed('hover', 'hover', isClickable),
    aimed('type', 'fill', isTypable, () => '" with " text'),
    aimed(
      'select',
      'set',
      ({ role }) => role === 'combobox' || role === 'listbox',
      ({ options }) => `" to " ${options ? oneText(options) : 'words'}`,
    ),
    files.length > 0 &&
      aimed(
        'upload',
        'attach',
        ({ role }) => role === 'button',
        () => `" file " ${oneText(files)}`,
      ),
    plain('press', `"press " ${anyOf(KEYS.map(literal))}`),
    scrolls && plain('scroll', '"scroll " ("down" | "up")'),
    plain('find', '"find " words'),
    plain('navigate', '"open " words'),
    plain('read', '"read"'),
    plain('back', '"back"'),
    '"wait"',
    otherTabs.length > 0 && `"tab " ${anyOf(otherTabs.map(literal))}`,
    history.length > 0 && !isEarly && '"done"',
    '"answer " words',
  ]
}

/** In GBNF. Whatever it allows, `actionOf` turns into a valid action on an element of this page. */
export function grammarOf(page: Page, situation: Situation): string {
  const commands = page.hasDialog ? ['"accept" (" " text)?', '"dismiss"'] : commandsOn(page, situation)
  return `root ::= ${anyOf([...commands.filter((each) => each !== false), '"ask " words', '"fail " words'])}\n${TEXT_RULES}`
}

export function actionOf(command: string, { controls }: Page): Action {
  const [, verb, label, rest = ''] = AIMED_COMMAND.exec(command) ?? /^(\w+)()(?: (.*))?$/s.exec(command) ?? []
  const ref = controls.find((control) => control.label === label)?.ref
  const text = rest.startsWith('"') ? String(JSON.parse(rest)) : rest
  const actions: Record<string, Action> = {
    click: { type: 'click', ref },
    hover: { type: 'hover', ref },
    fill: { type: 'type', ref, text },
    set: { type: 'select', ref, option: text },
    attach: { type: 'upload', ref, files: [text] },
    press: { type: 'press', key: text },
    scroll: { type: 'scroll', direction: text },
    find: { type: 'find', text },
    open: { type: 'navigate', url: text },
    read: { type: 'read' },
    back: { type: 'back' },
    wait: { type: 'wait', ms: WAIT_MS },
    tab: { type: 'tab', index: Number(text) },
    accept: { type: 'dialog', accept: true, ...(rest && { text }) },
    dismiss: { type: 'dialog', accept: false },
    done: { type: 'complete' },
    answer: { type: 'complete', result: text },
    ask: { type: 'ask_person', reason: text },
    fail: { type: 'fail', reason: text },
  }
  const action = actions[verb ?? '']
  if (!action) throw new MalformedReply('Reply with one command.')
  return action
}
