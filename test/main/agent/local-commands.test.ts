import { afterAll, expect, test } from 'vitest'
import type { Llama } from 'node-llama-cpp'
import { parseAction } from '#main/actions/parse'
import type { HistoryEntry, Situation } from '#main/agent/decider'
import { actionOf, grammarOf } from '#main/agent/local-commands'
import type { Action } from '#shared/actions'
import { needs } from '#test/support/needs'
import { situation } from './situation.ts'

const PAGE = String.raw`Tabs: 0 (current) "Shop 5", 1 "Help"
- textbox "Name" [required] [ref=e1]: [ref =e99]
- textbox "Number" [readonly] [ref=e2]
- combobox "Size" [options: S | "M"] [ref=e3]: S
- checkbox "Gift" [ref=e4]
- button "Say \"é😀\" | \\ ::= [ref =e1]" [ref=e5]
- button "Pay" [disabled] [ref=e6]
- button "Photo" [type=file] [ref=e7]`

let llama: Llama | undefined
needs('the grammar', async () => {
  llama = await (await import('node-llama-cpp')).getLlama({ gpu: false, build: 'never' })
})
afterAll(() => llama?.dispose())

/** By llama.cpp's own reading of the grammar. */
async function allowed(commands: string[], changes: Partial<Situation> = {}, page = PAGE) {
  const grammar = await llama!.createGrammar({ grammar: grammarOf(page, situation(changes)) })
  return commands.filter((command) => (grammar as unknown as { _testText(text: string): boolean })._testText(command))
}

function past(action: Action, ok = true): HistoryEntry {
  return { kind: 'step', action, sentence: '', reasoning: '', ok, report: '' }
}

test('what the grammar allows is a valid action on the element that it names', async () => {
  const cases: Record<string, Action> = {
    'fill textbox "Name" [ref=e1] with "a \\"b\\" [ref=e5]"': { type: 'type', ref: 'e1', text: 'a "b" [ref=e5]' },
    'set combobox "Size" [ref=e3] to "\\"M\\""': { type: 'select', ref: 'e3', option: '"M"' },
    'click button "Say \\"é😀\\" | \\\\ ::= [ref =e1]" [ref=e5]': { type: 'click', ref: 'e5' },
    'attach button "Photo" [ref=e7] file "C:\\\\a.png"': { type: 'upload', ref: 'e7', files: ['C:\\a.png'] },
    'press Enter': { type: 'press', key: 'Enter' },
    'scroll down': { type: 'scroll', direction: 'down' },
    'tab 1': { type: 'tab', index: 1 },
    'answer "click a [ref=e1]"': { type: 'complete', result: 'click a [ref=e1]' },
    'ask "Which?"': { type: 'ask_person', reason: 'Which?' },
  }
  const commands = Object.keys(cases)
  expect(await allowed(commands, { files: ['C:\\a.png'] })).toEqual(commands)
  expect(commands.map((command) => parseAction(actionOf(command), []).action)).toMatchObject(Object.values(cases))
})

test('it allows nothing that does not fit the page', async () => {
  const commands = [
    'click button "Pay" [ref=e6]',
    'click textbox "Name" [ref=e99]',
    'fill checkbox "Gift" [ref=e4] with "yes"',
    'fill textbox "Number" [ref=e2] with "1"',
    'set combobox "Size" [ref=e3] to "L"',
    'attach button "Photo" [ref=e7] file "other.png"',
    'tab 0',
    'tab 5',
    'find " "',
    'accept',
    'done',
  ]
  expect(await allowed(commands)).toEqual([])
  const dialog = 'Dialog (confirm): "Sure?"\nThe page is stopped until the dialog action answers this.'
  expect(await allowed(['accept', 'dismiss', 'back'], {}, dialog)).toEqual(['accept', 'dismiss'])
})

test('what was just filled in or has failed is not offered until something else is done', async () => {
  const commands = ['fill textbox "Name" [ref=e1] with "Ada"', 'click checkbox "Gift" [ref=e4]', 'back']
  const history = [past({ type: 'type', ref: 'e1' }), past({ type: 'click', ref: 'e4' }), past({ type: 'back' }, false)]
  expect(await allowed(commands, { history })).toEqual([])
  expect(await allowed(commands, { history: [...history, past({ type: 'click', ref: 'e5' })] })).toEqual(commands)
  expect(await allowed(commands, { history: [...history, { kind: 'takeover' }] })).toEqual(commands)
})
