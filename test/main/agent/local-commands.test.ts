import { afterAll, expect, test } from 'vitest'
import type { Llama } from 'node-llama-cpp'
import { parseAction } from '#main/actions/parse'
import type { HistoryEntry, Situation } from '#main/agent/decider'
import { actionOf, grammarOf } from '#main/agent/local/commands'
import { pageOf } from '#main/agent/local/page'
import type { Action } from '#shared/model/actions'
import { needs } from '#test/support/needs'
import { situation } from './situation.ts'

const PAGE = String.raw`Tabs: 0 (current) "Shop 5", 1 "Help"
Screen: 1280x800. The page goes on: 90 px below.
- textbox "Name" [required] [ref=e1]: [ref =e99]
- textbox "Number" [readonly] [ref=e2]
- combobox "Size" [options: S | "M"] [ref=e3]: S
- checkbox "Gift" [ref=e4]
- button "Say \"é😀\" | \\ ::= [ref =e1]" [ref=e5]
- button "Pay" [disabled] [ref=e6]
- button "Photo" [type=file] [ref=e7]
- link "Edit" [ref=e8]
- link "Edit" [ref=e9]`

let llama: Llama | undefined
needs('the grammar', async () => {
  llama = await (await import('node-llama-cpp')).getLlama({ gpu: false, build: 'never' })
})
afterAll(() => llama?.dispose())

/** By llama.cpp's own reading of the grammar. */
async function allowed(commands: string[], changes: Partial<Situation> = {}, page = PAGE) {
  const grammar = await llama!.createGrammar({ grammar: grammarOf(pageOf(page), situation(changes)) })
  return commands.filter((command) => (grammar as unknown as { _testText(text: string): boolean })._testText(command))
}

function past(action: Action, ok = true): HistoryEntry {
  return { kind: 'step', action, sentence: '', reasoning: '', ok, report: '' }
}

test('what the grammar allows is a valid action on the element that it names', async () => {
  const cases: Record<string, Action> = {
    'fill textbox "Name" with "a \\"b\\" [ref=e5]"': { type: 'type', ref: 'e1', text: 'a "b" [ref=e5]' },
    'set combobox "Size" to "\\"M\\""': { type: 'select', ref: 'e3', option: '"M"' },
    'click button "Say \\"é😀\\" | \\\\ ::= [ref =e1]"': { type: 'click', ref: 'e5' },
    'attach button "Photo" file "C:\\\\a.png"': { type: 'upload', ref: 'e7', files: ['C:\\a.png'] },
    'click link "Edit" [ref=e9]': { type: 'click', ref: 'e9' },
    'press Enter': { type: 'press', key: 'Enter' },
    'scroll down': { type: 'scroll', direction: 'down' },
    'tab 1': { type: 'tab', index: 1 },
    'answer "click a [ref=e1]"': { type: 'complete', result: 'click a [ref=e1]' },
    'ask "Which?"': { type: 'ask_person', reason: 'Which?' },
  }
  const commands = Object.keys(cases)
  expect(await allowed(commands, { files: ['C:\\a.png'] })).toEqual(commands)
  expect(commands.map((command) => parseAction(actionOf(command, pageOf(PAGE)), []).action)).toMatchObject(
    Object.values(cases),
  )
})

test('it allows nothing that does not fit the page', async () => {
  const commands = [
    'click button "Pay"',
    'click textbox "Name" [ref=e99]',
    'fill checkbox "Gift" with "yes"',
    'fill textbox "Number" with "1"',
    'set combobox "Size" to "L"',
    'attach button "Photo" file "other.png"',
    'click link "Edit"',
    'click link "Edit" [ref=e5]',
    'tab 0',
    'tab 5',
    'find " "',
    'accept',
    'done',
  ]
  expect(await allowed(commands)).toEqual([])
  expect(await allowed(['scroll down'], {}, '- button "Go" [ref=e1]')).toEqual([])
  const dialog = 'Dialog (confirm): "Sure?"\nThe page is stopped until the dialog action answers this.'
  expect(await allowed(['accept', 'dismiss', 'back'], {}, dialog)).toEqual(['accept', 'dismiss'])
})

test('what was just filled in or has failed is not offered until something else is done', async () => {
  const commands = ['fill textbox "Name" with "Ada"', 'click checkbox "Gift"', 'back']
  const history = [past({ type: 'type', ref: 'e1' }), past({ type: 'click', ref: 'e4' }), past({ type: 'back' }, false)]
  expect(await allowed(commands, { history })).toEqual([])
  expect(await allowed(commands, { history: [...history, past({ type: 'click', ref: 'e5' })] })).toEqual(commands)
  expect(await allowed(commands, { history: [...history, { kind: 'takeover' }] })).toEqual(commands)
})

test('buttons wait for the text that a goal quotes, but no longer than the run only types', async () => {
  const page = '- textbox "Name" [ref=e1]\n- textbox "Note" [ref=e2]\n- button "Send" [ref=e3]'
  const send = (goal: string, ...history: HistoryEntry[]) => allowed(['click button "Send"'], { goal, history }, page)
  expect(await send('Enter "Ada" and press "Send"')).toEqual([])
  expect(await send('Enter "Ada" and press "Send"', past({ type: 'type', ref: 'e1' }))).toHaveLength(1)
  expect(await send('Find "Ada" or "Bo"', past({ type: 'scroll' }))).toHaveLength(1)
  expect(await send('Press "Send"')).toHaveLength(1)
})

test('the model is shown a leaner page, with refs only on twins', () => {
  const observation = `Screen: 1280x800, which holds the whole page.
- heading "Seats" [level=1] [new] [ref=e1]
- text [ref=e2]: Name
- textbox "Name" [ref=e3]
- textbox "Password" [filled] [ref=e4]
- clickable [hint: close] [ref=e5]
  - checkbox [checked] [ref=e6]
  - checkbox [ref=e7]`
  expect(pageOf(observation).text).toBe(`- heading "Seats"
- textbox "Name" [empty]
- textbox "Password" [filled]
- clickable "close"
  - checkbox [ref=e6] [checked]
  - checkbox [ref=e7]`)
})
