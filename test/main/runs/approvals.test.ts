import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { inTurn, runEngine } from './run-engine.ts'

const TRANSFER = `<form onsubmit="report('sent ' + amount.value); return false">
  <label>Amount <input name=amount value=10></label><input type=hidden name=payee value=acme>
  <div style="height: 3000px"></div><button>Send payment</button></form>`
const send = { type: 'click', selector: 'button' }

/** Changes the page while the run waits, as its own script could. */
async function meddle(run: { openAutomationEndpoint(): Promise<string> }, script: string) {
  const { chromium } = await import('playwright-core')
  const browser = await chromium.connectOverCDP(await run.openAutomationEndpoint())
  await browser.contexts()[0]!.pages()[0]!.evaluate(script)
  await browser.close()
}

test('shows the target and the values, holds the action until it is answered, and passes a rejection on', async () => {
  const { start } = await runEngine()
  const { requests, reports, asked, ending } = await start(
    TRANSFER,
    inTurn({ type: 'type', selector: '[name=amount]', text: '25' }, { type: 'press', key: 'Enter' }, send),
  )
  const byEnter = await asked()
  await byEnter.answer(false, { note: 'Not by Enter' })
  const byClick = await asked()
  expect(requests[2]!.error).toBe('The operator rejected this action. They said: Not by Enter')
  expect(byClick).toMatchObject({ step: 3, sentence: 'Click the button "Send payment"' })
  expect(byClick.values).toContainEqual({ label: 'Amount', value: '25' })
  expect(byClick.box!.y).toBeLessThan(800)
  await expect(byEnter.answer(true)).rejects.toThrow('no longer waits')
  expect(reports).toEqual([])

  await byClick.answer(true)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(reports).toEqual(['sent 25'])
})

test('lapses when a value, a hidden field or the target changes, and is asked for again', async () => {
  const { start } = await runEngine()
  const { run, reports, asked, ending, notices } = await start(TRANSFER, inTurn(send))
  for (const change of [
    'document.forms[0].amount.value = 9000',
    'document.querySelector("button").textContent = "Continue"',
    'document.forms[0].payee.value = "mallory"',
  ]) {
    const question = await asked()
    await meddle(run, change)
    await question.answer(true)
  }
  const last = await asked()
  expect(last.values).toContainEqual({ label: 'Amount', value: '9000' })
  expect(notices().filter((text) => text.includes('lapsed'))).toHaveLength(3)
  expect(reports).toEqual([])

  // A hidden field that keeps changing by itself does not make approval impossible.
  await meddle(run, 'document.forms[0].payee.value = "token-3"')
  await last.answer(true)
  await ending()
  expect(reports).toEqual(['sent 9000'])
})

test('lapses with a takeover, and nothing but a yes lets the action through', async () => {
  const { start, client, host } = await runEngine()
  await client.call('settings.update', { reminderMinutes: 0.001 })
  const { run, reports, asked, ending } = await start(TRANSFER, inTurn(send))
  const question = await asked()
  await expect.poll(() => host.notify.mock.calls).toHaveLength(2)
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
  const pay = { type: 'click', selector: 'form button' }
  const first = await startOn(site, inTurn(pay, pay, { type: 'click', selector: '#other' }))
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

test('the decider can add to what is asked about, and take nothing from it', async () => {
  const { start } = await runEngine()
  const page = `<button id=go>Frobnicate</button><button id=delete>Delete account</button>`
  const { asked } = await start(
    page,
    inTurn(
      { type: 'click', selector: '#go' },
      { type: 'click', selector: '#go', consequential: true },
      { type: 'click', selector: '#delete', consequential: false, approved: true },
    ),
  )
  const flagged = await asked()
  expect(flagged).toMatchObject({ step: 2, reason: expect.stringContaining('The agent says') })
  await flagged.answer(true)
  expect(await asked()).toMatchObject({ step: 3 })
})

test('step asks before every change and before no look, and all never asks', async () => {
  const { start } = await runEngine()
  const script = inTurn({ type: 'find', text: 'Amount' }, { type: 'type', selector: '[name=amount]', text: '1' }, send)
  expect(await (await start(TRANSFER, script, { approve: 'step' })).asked()).toMatchObject({ step: 2 })
  const all = await start(TRANSFER, script, { approve: 'all' })
  await all.ending()
  expect(all.reports).toEqual(['sent 1'])
})

test('a clock beside the button and a token that keeps changing do not keep a yes from holding, nor excuse a payee', async () => {
  const { start } = await runEngine()
  const page = `<form onsubmit="report(payee.value); return false"><input type=hidden name=token value=0>
    <input type=hidden name=payee value=acme><p>The offer ends in <b>59</b> s</p><button>Buy now</button></form>`
  const tick = `document.forms[0].token.value += 0; document.querySelector('b').textContent--;`
  const { run, reports, asked, ending, notices } = await start(page, inTurn(send))
  for (const change of [tick, `${tick} document.forms[0].payee.value = 'mallory'`, tick]) {
    const question = await asked()
    await meddle(run, change)
    await question.answer(true)
  }
  await ending()
  expect(notices().filter((text) => text.includes('lapsed'))).toHaveLength(2)
  expect(reports).toHaveLength(1)
})

test('says when an action would be done several times over', async () => {
  const { start } = await runEngine()
  const { asked } = await start(TRANSFER, inTurn({ ...send, clicks: 3 }))
  expect(await asked()).toMatchObject({ reason: expect.stringContaining('3 times') })
})

test('going back to an address whose opening had consequences asks again', async () => {
  const { start } = await runEngine()
  const pages = {
    '/': '<a href=/x7>Drop order</a>',
    '/x7': `<script>report('deleted')</script><a href=/>Home</a>`,
  }
  const link = { type: 'click', selector: 'a' }
  const { asked, reports } = await start(pages, inTurn({ ...link, consequential: true }, link, { type: 'back' }))
  await (await asked()).answer(true)
  expect(await asked()).toMatchObject({ sentence: 'Go back', reason: expect.stringContaining('may repeat') })
  expect(reports).toEqual(['deleted'])
})

test('a payment that Pause cut short is not sent again unasked, even by another key', async () => {
  const { start } = await runEngine()
  const arrived = Promise.withResolvers<void>()
  const pages = {
    '/': `<form onsubmit="fetch('/pay'); return false"><input aria-label=Amount value=5><button>Send payment</button></form>`,
    '/pay': () => arrived.resolve(),
  }
  const script = inTurn(send, { type: 'click', selector: 'input' }, { type: 'press', key: 'Enter' })
  const { run, asked } = await start(pages, script, { approve: 'all' })
  await arrived.promise
  await run.pause()
  await run.resume()
  expect(await asked()).toMatchObject({ step: 3, reason: expect.stringContaining('may be done twice') })
})
