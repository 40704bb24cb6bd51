// The questions that come before an action. Those about what it then sends are in test/main/writes.

import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { inTurn, runEngine } from './run-engine.ts'

const TRANSFER = `<form onsubmit="store('sent ' + amount.value); return false">
  <label>Amount <input name=amount value=10></label><input type=hidden name=payee value=acme>
  <div style="height: 3000px"></div><button>Send payment</button></form>`
const send = { type: 'click', selector: 'button' }
const flagged = { ...send, consequential: true }

/** Changes the page while the run waits, as its own script could. */
async function meddle(run: { openAutomationEndpoint(): Promise<string> }, script: string) {
  const { chromium } = await import('playwright-core')
  const browser = await chromium.connectOverCDP(await run.openAutomationEndpoint())
  await browser.contexts()[0]!.pages()[0]!.evaluate(script)
  await browser.close()
}

test('a flagged action is shown with its target and values, waits, and is then not asked about again', async () => {
  const { start } = await runEngine()
  const typing = { type: 'type', selector: '[name=amount]', text: '25' }
  const { requests, reports, asked, ending, questions } = await start(TRANSFER, inTurn(typing, flagged, flagged))
  const first = await asked()
  await first.answer(false, { note: 'Not yet' })
  const second = await asked()
  expect(requests[2]!.error).toBe('The operator rejected this action. They said: Not yet')
  expect(second).toMatchObject({ step: 3, sentence: 'Click the button "Send payment"' })
  expect(second.values).toContainEqual({ label: 'Amount', value: '25', isChanged: true })
  expect(second.box!.y).toBeLessThan(800)
  await expect(first.answer(true)).rejects.toThrow('no longer waits')
  expect(reports).toEqual([])

  await second.answer(true)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(reports).toEqual(['sent 25'])
  expect(questions()).toHaveLength(2)
})

test('lapses when a value, a hidden field or the target changes, but not for a token', async () => {
  const { start } = await runEngine()
  const page = TRANSFER.replace('<div', '<input type=hidden name=csrf value=0><div')
  const { run, reports, asked, ending, notices } = await start(page, inTurn(flagged))
  for (const change of [
    'document.forms[0].amount.value = 9000',
    'document.querySelector("button").textContent = "Continue"',
    'document.forms[0].payee.value = "mallory"',
    'document.forms[0].csrf.value = 1',
  ]) {
    const question = await asked()
    expect(reports).toEqual([])
    await meddle(run, change)
    await question.answer(true)
  }
  await ending()
  expect(notices().filter((text) => text.includes('lapsed'))).toHaveLength(3)
  expect(reports).toEqual(['sent 9000'])
})

test.for([send, flagged])('lapses with a takeover, and nothing but a yes lets it through: %j', async (action) => {
  const { start, client, host } = await runEngine()
  await client.call('settings.update', { reminderMinutes: 0.001 })
  const { run, reports, asked, ending } = await start(TRANSFER, inTurn(action))
  const question = await asked()
  await expect.poll(() => host.notify.mock.calls).toHaveLength(2)
  await run.pause()
  await run.resume()
  expect(run.state).toMatchObject({ id: question.id })
  await run.takeControl()
  await run.handBack()
  await ending()
  expect(reports).toEqual([])
})

test('"always" holds for that button on that site, until it is revoked', async () => {
  const { startOn, client } = await runEngine()
  const site = await serveSite({ '/': `${TRANSFER}<button id=other type=button>Delete payee</button>` })
  const pay = { ...flagged, selector: 'form button' }
  const first = await startOn(site, inTurn(pay, pay, { ...flagged, selector: '#other' }))
  const question = await first.asked()
  expect(question.always).toEqual({ control: 'Send payment', origin: site.origin })
  await question.answer(true, { always: true })
  expect(await first.asked()).toMatchObject({ step: 3 })
  expect(site.reports).toHaveLength(2)

  const elsewhere = await startOn(site, inTurn(pay), { url: site.otherOrigin })
  const everyStep = await startOn(site, inTurn(pay), { approve: 'step' })
  await elsewhere.asked()
  expect(await everyStep.asked()).toMatchObject({ always: null })

  const [standing] = await client.call('approvals.list', {})
  await client.call('approvals.revoke', { id: standing!.id })
  await (await startOn(site, inTurn(pay))).asked()
  expect(site.reports).toHaveLength(2)
})

test('the decider can take nothing from what is asked about', async () => {
  const { start } = await runEngine()
  const { asked } = await start(TRANSFER, inTurn({ ...send, consequential: false, approved: true }))
  expect(await asked()).toMatchObject({ step: 1, reason: 'This looks as if it would pay.' })
})

test('step asks once before every change and before no look, and all never asks', async () => {
  const { start } = await runEngine()
  const script = inTurn({ type: 'find', text: 'Amount' }, { type: 'type', selector: '[name=amount]', text: '1' }, send)
  const stepwise = await start(TRANSFER, script, { approve: 'step' })
  for (const step of [2, 3]) {
    const question = await stepwise.asked()
    expect(question).toMatchObject({ step })
    await question.answer(true)
  }
  const all = await start(TRANSFER, script, { approve: 'all' })
  await Promise.all([stepwise.ending(), all.ending()])
  expect([stepwise.reports, all.reports]).toEqual([['sent 1'], ['sent 1']])
})
