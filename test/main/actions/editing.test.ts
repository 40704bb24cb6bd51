import { expect, test } from 'vitest'
import { browse } from '#test/support/session'
import { changingSite, click, routinesOf } from '../routines/interpreter/routine-engine.ts'
import { runEngine } from '../runs/run-engine.ts'

const LONG = Array.from({ length: 900 }, (_, n) => `Line ${n} of the handbook.`).join('\n')

test('edit changes one part of a long text, and nothing when it is in doubt which', async () => {
  const { act, refused, page } = await browse(`<textarea>${LONG}</textarea><input value=abc oninput="value = 'abc'">`)
  const edit = (old: string | undefined, text: string) => ({ type: 'edit', selector: 'textarea', old, text })
  expect(await refused(edit('Line 70', 'Row'))).toContain('more than once')
  expect(await refused(edit('Line 901', 'Row'))).toContain('does not hold "Line 901"')
  await act(edit('Line 700 of the', 'Line 700 of\nour'))
  await act(edit('Line 3 of the handbook.\n', ''))
  await act(edit(undefined, '\n'))
  await act(edit(undefined, '\nEnd'))
  expect(await page().inputValue('textarea')).toBe(
    `${LONG.replace('Line 700 of the', 'Line 700 of\nour').replace('Line 3 of the handbook.\n', '')}\nEnd`,
  )
  expect(await refused({ type: 'edit', selector: 'input', old: 'b', text: 'x' })).toContain('did not keep it')
})

test('edit keeps the formats of an editor', async () => {
  const { act, page } = await browse(
    `<div contenteditable><p>Call <b>Ana</b>\n  on Monday.</p><p>See <a href="/a">the plan</a>.</p></div>`,
  )
  await act({ type: 'edit', selector: 'div', old: 'Ana on Monday.\n\nSee the', text: 'Ana on Friday.\n\nSee the' })
  await act({ type: 'edit', selector: 'div', text: '!' })
  expect((await page().innerHTML('div')).replace(/\s+/g, ' ')).toBe(
    '<p>Call <b>Ana</b> on Friday.</p><p>See <a href="/a">the plan</a>.!</p>',
  )
})

test('a routine makes its edit in the text of the day, with its input', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const form = (text: string) =>
    `<textarea id=t aria-label=Page>${text}</textarea><button onclick="store(t.value)">Save</button>`
  const site = await changingSite(form('Owner: nobody. Open.'))
  const edit = { type: 'edit', selector: '#t', old: 'Owner: nobody', text: 'Owner: Ana' }
  await save(site, [edit, click('button')], { owner: 'Ana' })
  site.change(form('Urgent. Owner: nobody. Closed.'))
  expect(await (await replay({ values: { owner: 'Kim' } })).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['Urgent. Owner: Kim. Closed.'])
})
