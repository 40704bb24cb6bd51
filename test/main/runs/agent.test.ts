import { expect, test } from 'vitest'
import { resolveRequest } from '#main/runs/kinds/request'
import type { InputOf } from '#shared/commands'
import { RunRequest } from '#shared/model/runs'
import { serveAccountSite } from '#test/support/account-site'
import { type Answer, serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { operate, runEngine } from './run-engine.ts'

const act = (actions: object[], more: object = {}): Answer => ({
  tool: 'act',
  args: JSON.stringify({ shortExplanation: 'So', ...more, actions }),
})
const click = (selector: string) => ({ type: 'click', selector })
const complete = (result?: string) => act([{ type: 'complete', result }])
const verdict = (left?: string): Answer => ({ tool: 'verdict', args: JSON.stringify({ met: !left, left }) })

async function agents() {
  const { engine } = await runEngine()
  return async function start(
    url: string,
    answers: (Answer | ((prompt: string) => Answer))[],
    { verdicts = [], ...request }: Partial<InputOf<'runs.start'>> & { verdicts?: Answer[] } = {},
  ) {
    const textOf = ({ body }: { body: Record<string, unknown> }) => JSON.stringify((body.messages as object[]).at(-1))
    const prompts = (): string[] => requests.map(textOf)
    const answer = (index: number) => {
      const next = answers[index] ?? complete()
      return typeof next === 'function' ? next(prompts()[index]!) : next
    }
    const { model, requests, checks } = await serveModel('openai-compatible', answer, (n) => verdicts[n] ?? verdict())
    const order = { goal: 'Do it', url, decider: { kind: 'model', model }, approve: 'all', vision: 'off', ...request }
    const run = await engine.runs.start(resolveRequest(RunRequest.parse(order)))
    return { ...operate(run), prompts, checks: () => checks.map(textOf) }
  }
}

test('a whole form is one decision, which is cut short when the page changes under it', async () => {
  const start = await agents()
  const fields = Array.from({ length: 10 }, (_, n) => `<label>Field ${n} <input id=f${n}></label>`).join('')
  const site = await serveSite({
    '/': `${fields}<button onclick="report(f0.value + f9.value); this.textContent = 'Sent'">Send</button>`,
    '/moving': `<button id=a onclick="b.textContent = 'Erase'">First</button><button id=b onclick="report('b')">Next</button>
      <button id=c onclick="this.insertAdjacentHTML('afterend', '<p role=alert>Wrong</p>')">Check</button>`,
  })
  const fills = Array.from({ length: 10 }, (_, n) => ({ type: 'type', selector: `#f${n}`, text: `v${n}` }))
  const form = await start(site.url, [act([...fills, click('button'), { type: 'complete' }])])
  expect(await form.ending()).toMatchObject({ status: 'succeeded', verified: true })
  expect([form.prompts().length, form.checks().length]).toEqual([2, 1])

  const next = (prompt: string) => ({ type: 'click', ref: /Next\\" \[ref=(e\d+)/.exec(prompt)![1] })
  const moving = await start(`${site.origin}/moving`, [
    (prompt) => act([click('#a'), next(prompt)]),
    act([click('#c'), click('#b')]),
    act([click('#none'), click('#b'), click('#b')]),
  ])
  await moving.ending()
  expect(moving.prompts().slice(1)).toEqual(
    ['has changed', 'something came up', 'The last 2 of your actions did not run'].map((why) =>
      expect.stringContaining(why),
    ),
  )
  expect(site.reports).toEqual(['v0v9'])
})

test('a changed fragment, and the list that its own select leaves open, do not cut a decision short', async () => {
  const start = await agents()
  const site = await serveSite({
    '/': `<a id=tab href=#billing>Billing</a>
      <button id=tags role=combobox aria-label=Tags aria-controls=list onclick="list.hidden = false; this.ariaExpanded = true">Tags</button>
      <ul id=list role=listbox aria-multiselectable=true hidden onclick="event.target.ariaSelected = true"><li role=option>Red<li role=option>Blue</ul>
      <a id=route href=#/orders onclick="list.hidden = true">Orders</a><button id=save onclick="report('saved')">Save</button>`,
  })
  const select = (option: string) => ({ type: 'select', selector: '#tags', option })
  const { ending, prompts } = await start(site.url, [
    act([click('#tab'), select('Red'), select('Blue'), click('#save'), click('#route'), click('#save')]),
  ])
  await ending()
  expect(site.reports).toEqual(['saved'])
  expect(prompts()[1]).toContain('The last one of your actions did not run, because another page came')
})

test('a passkey request calls the person, with no model call, where there is no password to try', async () => {
  const start = await agents()
  const site = await serveSite({
    '/': `<button onclick="navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })">Go on</button>`,
  })
  const { run, reaches, prompts } = await start(site.url, [act([click('button')])])
  await reaches('needs_person')
  expect(run.state).toMatchObject({
    reason: 'The page asked for a passkey, which only a real window allows. Choose "Use a real window".',
  })
  expect(prompts()).toHaveLength(1)
})

test('the plan moves the progress, and notes and rows outlive their page', async () => {
  const start = await agents()
  const site = await serveSite({ '/': '<a href=/2>Next</a>', '/2': 'The end' })
  const resultSchema = { type: 'array', items: { type: 'object', properties: { n: { type: 'number' } } } }
  const { ending, prompts, events } = await start(
    site.url,
    [
      act([click('a')], { plan: ['Page one', 'Page two'], note: 'The total is 3', rows: [{ n: 1 }] }),
      act([{ type: 'wait', ms: 1 }], { at: 2, rows: [{ n: 1 }, { n: 2 }] }),
    ],
    { resultSchema },
  )
  expect(await ending()).toMatchObject({ status: 'succeeded', result: '[{"n":1},{"n":2}]' })
  expect(prompts()[2]).toMatch(/2\. Page two \(now\).*- The total is 3.*Rows so far: 2/)
  expect(events.flatMap((event) => (event.type === 'intent' ? event.progress : []))).toEqual([0, 50, 100])
})

test('a claim to be done is checked against a fresh page, and one that keeps failing says what is left', async () => {
  const start = await agents()
  const { url } = await serveSite({ '/': `<button onclick="this.textContent = 'Saved'">Save</button>` })
  const mended = await start(url, [complete(), act([click('button')])], { verdicts: [verdict('Press Save')] })
  expect(await mended.ending()).toMatchObject({ status: 'succeeded', verified: true })
  expect(mended.prompts()[1]).toContain('Press Save')
  expect(mended.checks().map((text) => text.includes('Saved'))).toEqual([false, true])

  const verdicts = Array.from({ length: 3 }, () => verdict('Press Save'))
  const partly = await start(url, [complete(), complete(), complete('Half')], { verdicts })
  expect(await partly.ending()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('What is left: Press Save'),
    result: 'Half',
  })
  const unjudged = await start(url, [], { verdicts: [{ text: 'Hm' }, { text: 'Hm' }] })
  expect(await unjudged.ending()).toMatchObject({ status: 'succeeded', verified: false })
})

test('walls cost no model call, and circles get a warning before the person is asked', async () => {
  const start = await agents()
  const site = await serveAccountSite('Welcome', {
    '/code': '<label>Code <input autocomplete=one-time-code></label>',
    '/captcha': '<iframe src="/recaptcha/api2/anchor"></iframe><textarea name=g-recaptcha-response hidden></textarea>',
    '/badge': '<button>Inert</button><iframe src="/recaptcha/api2/anchor?size=invisible"></iframe>',
  })
  for (const [path, request] of Object.entries({ '': 'Sign in at', code: 'one-time code', captcha: 'CAPTCHA' })) {
    const { run, reaches, prompts, ending } = await start(site.url + path, [])
    await reaches('needs_person')
    expect([run.state, prompts()]).toMatchObject([{ reason: expect.stringContaining(request) }, []])
    run.message('Go on without')
    expect(await ending()).toMatchObject({ status: 'succeeded' })
  }
  const told = await start(site.url, [], { goal: 'Log in as ada with the password in my note' })
  expect(await told.ending()).toMatchObject({ status: 'succeeded' })

  const circling = await start(`${site.url}badge`, Array<Answer>(9).fill(act([click('button')])))
  await circling.reaches('needs_person')
  expect(circling.run.state).toMatchObject({ cause: 'stuck' })
  expect(circling.prompts().map((text) => text.includes('in circles'))).toEqual([false, false, false, true, true, true])
})
