import { expect, test } from 'vitest'
import { inTurn, runEngine } from '../runs/run-engine.ts'

test.for([
  ['as it is left', `onblur="value = Math.round(value); store(value)"`, 'h1'],
  [
    'before it redraws the field',
    `onblur="store(Math.round(value)); queueMicrotask(() => (value = Math.round(value)))"`,
    'button',
  ],
  ['by its form', `onchange="value = Math.round(value); form.submit()"`, 'h1'],
  ['a while after it is left', `onblur="setTimeout(() => store(value = Math.round(value)), 100)"`, 'h1'],
  [
    'after the last key',
    `oninput="value = value.replace('.', ''); clearTimeout(window.due); due = setTimeout(store, 300, value)"`,
    'h1',
  ],
])('a page that saves an altered value %s sends nothing', async ([, handler, selector]) => {
  const { start } = await runEngine()
  const page = `<h1>Order</h1><form method=post action=/report><input name=amount aria-label=Amount ${handler}></form><button>More</button>`
  const script = inTurn({ type: 'type', selector: 'input', text: '19.99' }, { type: 'click', selector })
  const { ending, reports, requests, changes } = await start(page, script, { approve: 'all' })
  await ending()
  expect(reports).toEqual([])
  expect(changes()).toMatchObject([{ outcome: 'not_sent' }])
  expect(requests.flatMap(({ error }) => error ?? [])).toEqual([expect.stringContaining('"Amount"')])
})
