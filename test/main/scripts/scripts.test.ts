import { expect, test } from 'vitest'
import type { InputOf } from '#shared/commands'
import type { RunEvent } from '#shared/model/runs/events'
import type { Step } from '#shared/model/steps'
import { ACCOUNT, serveAccountSite } from '#test/support/account-site'
import { serveSite } from '#test/support/site'
import { operate, runEngine, vaultEngine } from '../runs/run-engine.ts'

const CODER = { name: 'Coder', isLimited: true }

const stepsOf = (...all: (string | object)[]) =>
  all.map(
    (each, index) =>
      ({ id: `s${index}`, kind: 'script', ...(typeof each === 'string' ? { code: each } : each) }) as Step,
  )
const outputsOf = (events: RunEvent[]) => events.flatMap((event) => (event.type === 'output' ? [event.value] : []))

async function start(
  { client, engine }: Awaited<ReturnType<typeof runEngine>>,
  url: string,
  steps: Step[],
  request: Partial<InputOf<'runs.start'>> = {},
) {
  const { runId } = await client.call('runs.start', { goal: 'Script', url, steps, ...request })
  return operate(engine.runs.live(runId))
}

const FORM = `<title>Form</title><label>Name <input id=who></label> <input type=password id=pin value="marker-9Xq2!z">
  <select aria-label=Plan><option value=b>Basic<option value=g>Gold</select> <label><input type=checkbox> Urgent</label>
  <ul><li>Ada <button>Edit</button><li>Bob <button onclick="report('bob ' + event.isTrusted)">Edit</button></ul>
  <button onclick="report(prompt('Why?'))">Ask</button> <a href=/next target=_blank>Popup</a> <a href=/next>Next</a>
  <iframe src="{{other}}/inner"></iframe>`

test('a script has the everyday Playwright surface, and nothing of the host', async () => {
  const running = await runEngine()
  const site = await serveSite({
    '/': FORM,
    '/inner': `<button onclick="report('inner')">Inside</button>`,
    '/next': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "default-src 'none'" })
        .end('<title>Next</title><h1>Two</h1>'),
  })
  const acting = `await page.getByLabel('Name').fill('{{name}}')
    await page.keyboard.type('!')
    await page.getByLabel('Urgent').check()
    await page.getByRole('listitem').filter({ has: page.getByText(/^bob/i) }).getByRole('button').click()
    await page.frameLocator('iframe').getByText('Inside').click()
    page.once('dialog', (dialog) => dialog.accept(dialog.message() + ' Because'))
    await page.click('text=Ask')
    console.warn('half', { way: 1 })
    return [await page.inputValue('#who'), await page.getByLabel('Plan').selectOption({ label: 'Gold' }),
      await page.getByLabel('Urgent').isChecked(), await page.$$eval('li', (all, n) => all.length + n, 1),
      await page.inputValue('#pin'), await page.locator('#pin').evaluate((pin) => ({ [pin.value]: pin.value })),
      String.fromCharCode(...(await page.screenshot()).slice(1, 4))]`
  const moving = `const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Popup').click()])
    const seen = [await popup.title(), context.pages().length]
    await popup.close()
    await Promise.all([page.waitForURL('**/next'), page.getByText('Next').click()])
    await page.waitForFunction(() => document.title === 'Next')
    return [...seen, (await page.reload()).status(), await page.evaluate('1 + 1'), helpers.getStepOutput(-1)[0]]`
  const refused = `const tries = [() => page.route('**'), () => context.cookies(), () => page.screenshot({ path: 'x.png' }),
      () => page.goto('file:///'), () => page.locator('*').click(), () => page.click('#none', { timeout: 1 }),
      () => page.fill('h1', '{{secret:a.password}}'), () => helpers.getStepOutput(2), () => import('node:fs')]
    const errors = []
    for (const each of tries) try { errors.push(await each()) } catch (error) { errors.push(error.message) }
    return [...errors, page.goto.constructor('return [typeof process, typeof require, typeof fetch, typeof log]')().join()]`
  const { ending, events } = await start(
    running,
    site.url,
    stepsOf(acting, moving, refused, `\nawait page.locator('*').click()`),
    { approve: 'all' },
  )

  expect(await ending()).toMatchObject({ status: 'failed', error: expect.stringMatching(/strict mode[^]*\(line 2\)$/) })
  expect(site.reports).toEqual(['bob true', 'inner', 'Why? Because'])
  expect(outputsOf(events)).toEqual([
    ['{{name}}!', ['g'], true, 3, '[secret]', { '[secret]': '[secret]' }, 'PNG'],
    ['Next', 2, 200, 2, '{{name}}!'],
    [
      /^page.route is not/,
      /^context.cookies is not/,
      /"path"/,
      /file:/,
      /strict mode/,
      /Timeout 1ms/,
      /no vault/,
      /no such earlier/,
      /node:fs/,
      /^(undefined,?){4}$/,
    ].map((each) => expect.stringMatching(each)),
  ])
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'log', stepId: 's0', level: 'warn', text: 'half {"way":1}' }),
  )
  expect(await running.written()).not.toContain('marker-9Xq2')
})

test('a script past a limit is stopped, and the engine goes on answering', async () => {
  const running = await runEngine()
  const site = await serveSite({ '/': 'Hello' })
  const cases: [string | object, RegExp][] = [
    [{ code: 'for (;;) try { for (;;); } catch {}', maxSeconds: 1 }, /time limit of 1 s/],
    [{ code: 'await page.evaluate(() => { for (;;); })', maxSeconds: 2 }, /time limit of 2 s/],
    ['const all = []; for (;;) try { all.push(new Uint8Array(1e7)) } catch {}', /128 MB of memory/],
    ['for (;;) console.log("flood")', /logged more/],
    ['return "x".repeat(2e6)', /output is too large/],
    ['const again = () => again() + 1; again()', /stack overflow/],
    ['await new Promise(() => {})', /nothing can settle/],
    [`await page.locator('input').fill(helpers.params.nothing)`, /locator.fill: An argument is missing/],
    ['1\n2 +* 3', /SyntaxError.*\(line 2\)/],
  ]
  for (const [step, error] of cases) {
    const { ending } = await start(running, site.url, stepsOf(step))
    expect(await ending()).toMatchObject({ status: 'failed', error: expect.stringMatching(error) })
  }
})

test('its actions wait for approval and for the person, and none is silently done twice', async () => {
  const running = await runEngine()
  const site = await serveSite({
    '/': `<body onkeydown="this.innerHTML = this.innerHTML"><button onclick="store('paid')">Pay now</button>`,
  })
  const code = `const refusal = await page.click('button').catch((error) => error.message)
    await page.click('button')
    await page.getByText('Never').waitFor()`
  const { run, asked, person, ending, events, reaches } = await start(running, site.url, stepsOf(code))
  await (await asked()).answer(false)
  await asked()
  await run.takeControl()
  await person.type('x')
  await run.handBack()
  // The person may have done it by hand.
  await reaches('needs_person')
  await run.resume()
  await (await asked()).answer(true)
  await expect.poll(() => events.filter((event) => event.type === 'outcome' && event.status === 'done')).toHaveLength(2)
  await run.interrupt('Crashed')
  await ending()

  await running.client.call('runs.resumeInterrupted', { runId: run.id })
  const resumed = operate(running.engine.runs.live(run.id))
  const question = await resumed.asked()
  expect(question.reason).toContain('may do things twice')
  await question.answer(false)
  expect(await resumed.ending()).toMatchObject({ status: 'failed' })
  expect(site.reports).toEqual(['paid'])
})

test('where a run signs in, a script needs the operator, who can grant it for the login', async (context) => {
  const running = await vaultEngine(context)
  const site = await serveAccountSite('<h1>Welcome</h1>')
  await running.client.call('credentials.add', { name: 'Ada', origins: [site.origin], ...ACCOUNT })
  const code = 'return page.locator("body").innerText()'
  const request = { client: CODER, approve: 'all', login: 'Work' } as const
  const first = await start(running, site.url, stepsOf(code, { kind: 'sign_in' }), request)
  expect(await first.asked()).toMatchObject({ action: { code }, always: null })
  await (await first.asked()).answer(true)
  expect(await first.ending()).toMatchObject({ status: 'succeeded' })

  const second = await start(running, site.url, stepsOf(code, code), request)
  await (await second.asked()).answer(true, { always: true })
  expect(await second.ending()).toMatchObject({ status: 'succeeded', result: 'Welcome' })
  expect(await running.client.call('logins.list', {})).toMatchObject([{ terms: { scripts: true } }])
})

test('a routine with scripts is checked, exported, imported with a notice, run and saved again', async () => {
  const { client, engine } = await runEngine()
  const site = await serveSite({ '/': '<input>' })
  const code = 'await page.fill("input", "{{braces}}")\nreturn { ...helpers.params, ...helpers.env }'
  const procedure = { url: site.url, parameters: [{ name: 'who' }], steps: stepsOf(code) }
  const broken = client.call('routines.create', { name: 'Own', procedure: { ...procedure, steps: stepsOf('\n)(') } })
  await expect(broken).rejects.toThrow(/Step 1: SyntaxError.*\(line 2\)/)
  expect((await client.call('routines.create', { name: 'Own', procedure })).notice).toBeUndefined()
  const { text } = await client.call('routines.export', { routine: 'Own', format: 'routine' })
  const { id: routine, notice } = await client.call('routines.import', { text })
  expect(notice).toContain('imported with a script')

  await client.call('environments.save', { name: 'Test', urls: { app: site.url } })
  const { runId } = await client.call('routines.run', { routine, values: { who: 'Ada' }, environment: 'Test' })
  const { ending, notices } = operate(engine.runs.live(runId))
  expect(await ending()).toMatchObject({ result: JSON.stringify({ who: 'Ada', app: site.url }) })
  expect(notices()).toEqual([notice])
  expect((await client.call('routines.get', { routine })).notice).toBeUndefined()
  expect((await client.call('routines.previewRun', { runId })).procedure.steps).toMatchObject([
    { kind: 'script', code },
  ])
})
