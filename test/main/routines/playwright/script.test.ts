import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { TOTP } from 'otpauth'
import { expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { playwrightScript } from '#main/routines/export/playwright/script'
import { validated } from '#main/routines/validate'
import type { Procedure } from '#shared/model/routines'
import { ACCOUNT, serveAccountSite } from '#test/support/account-site'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { orders, paged, tableOf } from '../../reading/lists.ts'
import { runEngine } from '../../runs/run-engine.ts'
import { click, routinesOf, type } from '../interpreter/routine-engine.ts'
import { act, call, clickOn, forEach, goTo, procedureOf, set, typeInto, when, withId } from '../procedures.ts'

/** It would end a string, a comment, a pattern or a selector, if it were not kept as text. */
const AWKWARD = `O'Neil "&" \`\${process.exit(9)}\` */ >> (.* \\ 😀`
const SEED = 'JBSWY3DPEHPK3PXP'

const scriptOf = (procedure: Procedure) => playwrightScript({ name: `${AWKWARD}\n`, procedure: validated(procedure) })

/** Runs it as its owner would: with Node, in a folder where Playwright is installed. */
async function runScript(script: string, args: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const cwd = await temporaryFolder()
  await symlink(join(import.meta.dirname, '../../../../node_modules'), join(cwd, 'node_modules'), 'junction')
  await writeFile(join(cwd, 'routine.mjs'), script)
  const child = spawn(process.execPath, ['routine.mjs', ...args], {
    cwd,
    env: { ...process.env, CHROME_PATH: await findBrowser(), ...env },
  })
  onTestFinished(() => void child.kill())
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code: code as number, stdout, stderr }
}

const table = (cell: string, ...customers: string[]) =>
  `<table><tr><th>Customer<th>Owes<th>Action${customers.map((each, index) => `<tr><td>${each}<td>${index + 1}0 €<td>${cell}`).join('')}</table>`
const EDIT = `<button onclick="location = '/edit?for=' + encodeURIComponent(closest('tr').cells[0].innerText)">Edit</button>`

test('the script of a saved run takes other values, and keeps them and the page’s words as text', async () => {
  const running = await runEngine()
  const site = await serveSite({
    '/': table(EDIT, 'Acme', `${AWKWARD} Ltd`, AWKWARD),
    '/edit': `<form onsubmit="report(JSON.stringify([new URLSearchParams(location.search).get('for'), ...new FormData(this).values()])); return false">
      <label>${AWKWARD} <textarea name=note></textarea></label>
      <label>Due: <input id=due name=due></label>
      <label>Plan <select name=plan multiple><option>Basic<option>Gold plus<option>Gold</select></label>
      <label><input type=checkbox name=urgent> Urgent</label>
      <button>Save</button></form>`,
  })
  const actions = [
    click('tr:nth-child(2) button'),
    type('textarea', `${AWKWARD}\n{{braces}} for Acme`),
    { type: 'edit', selector: 'textarea', old: '}} for', text: '}} to' },
    type('#due', '31.03.2026'),
    { type: 'select', selector: 'select', option: 'Gold' },
    { type: 'select', selector: 'select', option: 'Basic' },
    click('[type=checkbox]'),
    click('button'),
  ]
  await routinesOf(running).save(site, actions, { customer: 'Acme', due: '31.03.2026' }, `Note ${AWKWARD}`)
  const exported = await running.client.call('routines.export', { routine: 'Chore', format: 'playwright' })

  const ran = await runScript(exported.text, ['--param', `customer=${AWKWARD}`, '--param', 'due=2027-01-02'])
  expect(ran.code, ran.stderr).toBe(0)
  expect(site.reports.map((each) => JSON.parse(each))).toEqual([
    [AWKWARD, `${AWKWARD}\n{{braces}} to ${AWKWARD}`, '02.01.2027', 'Basic', 'Gold', 'on'],
  ])
})

test('a script writes numbers as the site does, and does not guess at a number or an option', async () => {
  const running = await runEngine()
  const site = await serveSite({
    '/': `<input id=sum aria-label=Sum><button onclick="report(sum.value + ' ' + city.value)">Save</button>
      <select id=city aria-label=City><option>Rome<option value=1>Paris<optgroup label=Texas><option value=2>Paris</select>`,
  })
  const actions = [type('#sum', '19,90'), { type: 'select', selector: '#city', option: 'Rome' }, click('button')]
  await routinesOf(running).save(site, actions, { sum: '19,90', city: 'Rome' })
  const { text: script } = await running.client.call('routines.export', { routine: 'Chore', format: 'playwright' })

  expect(await runScript(script, ['--param', 'sum=1,234'])).toMatchObject({ code: 2 })
  expect((await runScript(script, ['--param', 'city=Paris'])).stderr).toContain('Several options')
  await runScript(script, ['--param', 'sum=1,234.50', '--param', 'city=Texas > Paris'])
  expect(site.reports).toEqual(['1234,50 2'])
})

test('a script signs in with secrets from the environment, and takes each kind of step', async () => {
  const site = await serveAccountSite('Welcome', {
    '/desk': `<input aria-label=Subject value="Re:" id=subject><input aria-label=Code id=code>
      <div role=textbox aria-label=Body contenteditable id=body>Dear</div>
      <button onclick="report([$('subject').value, $('body').innerText, prompt('Who?')]); report($('code').value)">Send</button>
      <label>Scan <input type=file onchange="report(files[0].name)"></label>
      <iframe title=Extras src=/extras></iframe>
      <a href="data:text/plain,paid" download=receipt.txt>Receipt</a> <a href=/list target=_blank>Customers</a>`,
    '/extras': `<button onclick="report('in the frame')">Send</button>`,
    '/list': table(`<button onclick="report(closest('tr').cells[0].innerText)">Remind</button>`, 'Acme', 'Globex'),
  })
  const atCaret = (name: string, text: string, tag: string) =>
    act({ type: 'type', text, atCaret: true }, { role: 'textbox', name, tag })
  const inRow = (key: string) => ({ role: 'button', name: 'Remind', row: [key], rowKind: 'table' as const })
  const steps = [
    withId({ kind: 'sign_in', credential: 'My shop' }),
    goTo('/desk'),
    atCaret('Subject', 'your', 'input'),
    atCaret('Subject', ' order', 'input'),
    atCaret('Body', 'est', 'div'),
    typeInto('Code', '{{secret:My shop.totp}}'),
    act({ type: 'click' }, { role: 'button', name: 'Accept cookies' }, { optional: true }),
    clickOn('Send', {}, { dialog: true }),
    act({ type: 'dialog', accept: true, text: 'Ada' }),
    act({ type: 'upload', files: ['{{scan}}'] }, { role: 'button', name: 'Scan', nameFrom: 'label', type: 'file' }),
    clickOn('Send', { frames: [{ title: 'Extras' }] }),
    clickOn('Receipt', { role: 'link' }, { download: true }),
    clickOn('Customers', { role: 'link' }, { tab: true }),
    withId({ kind: 'repeat', sample: inRow('Acme'), steps: [act({ type: 'click' }, inRow('{{row}}'))] }),
    withId({ kind: 'check', text: 'Globex' }),
    withId({ kind: 'extract', as: 'debts', format: 'table' }),
  ]
  const script = scriptOf(procedureOf(steps, { url: '{{env.shop}}/', parameters: [{ name: 'scan', type: 'file' }] }))
  const { code, stdout, stderr } = await runScript(
    script,
    ['--env', `shop=${site.url}`, '--param', 'scan=routine.mjs'],
    {
      MY_SHOP_USERNAME: ACCOUNT.username,
      MY_SHOP_PASSWORD: ACCOUNT.password,
      MY_SHOP_TOTP: SEED,
    },
  )

  expect(code, stderr).toBe(0)
  expect(site.sessions.size).toBe(1)
  const [sent, token = '', ...others] = site.reports
  expect([sent, ...others]).toEqual(['Re:your order,Dearest,Ada', 'routine.mjs', 'in the frame', 'Acme', 'Globex'])
  expect(new TOTP({ secret: SEED }).validate({ token, window: 3 })).not.toBeNull()
  const { extracts, downloads } = JSON.parse(stdout)
  expect(extracts.debts).toMatchObject([{ Customer: 'Acme', Owes: '10 €' }, { Customer: 'Globex' }])
  expect(await readFile(downloads[0], 'utf8')).toBe('paid')
  expect(stdout + stderr).not.toContain(ACCOUNT.password)
})

test('a script stops at a row that is there twice', async () => {
  const site = await serveSite({ '/': table('<button onclick="report(1)">Pay</button>', 'Acme', 'Acme') })
  const script = scriptOf(procedureOf([clickOn('Pay', { row: ['Acme'] })], { url: site.url }))
  expect(await runScript(script)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Failed at: 1\. .*resolved to 2/s),
  })
  expect(site.reports).toEqual([])
})

test('a script says what it lacks before it starts a browser', async () => {
  const steps = [typeInto('Key', '{{secret:bank.password}}'), withId({ kind: 'person', reason: 'Tap the key' })]
  const script = scriptOf(procedureOf(steps, { parameters: [{ name: 'day', type: 'date' }] }))
  for (const [args, env, problem] of [
    [[], {}, 'Give --param day=VALUE.'],
    [['--param', 'dya=today'], {}, 'with one of: day'],
    [['--param', 'day=2026-02-31'], {}, 'cannot read the date'],
    [['--param', 'day=today'], {}, 'Set BANK_PASSWORD'],
    [['--param', 'day=today'], { BANK_PASSWORD: 'x' }, 'Step 2 waits for a person'],
  ] as const) {
    expect(await runScript(script, [...args], env)).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) })
  }
})

test('a script step keeps its code, its parameters and the outputs before it', async () => {
  const site = await serveSite({ '/': '<title>Home</title>' })
  const steps = [
    { kind: 'script', id: 'a', code: `// ${AWKWARD}\nreturn page.title()` },
    { kind: 'script', id: 'b', code: 'return [helpers.getStepOutput(-1), helpers.params.who, "{{who}}"]' },
  ] as const
  const parameters = [{ name: 'who', type: 'text', default: 'Ada' }] as const
  const ran = await runScript(scriptOf({ url: site.url, intent: '', parameters: [...parameters], steps: [...steps] }))
  expect(ran.code, ran.stderr).toBe(0)
  expect(JSON.parse(ran.stdout).outputs).toEqual({ a: 'Home', b: ['Home', 'Ada', '{{who}}'] })
})

test('a script loops, decides, skips and stops, and a step that it cannot take is named', async () => {
  const site = await serveSite({
    '/': `<input aria-label=Note onchange="report(value)">${table('', 'Acme', 'Bolt', 'Cogs', 'Dyno')}`,
  })
  const owes = (value: string) => ({ field: '{{debt.Owes}}', comparison: 'more_than', value }) as const
  const steps = [
    withId({ kind: 'extract', as: 'debts', format: 'table' }),
    forEach('debt', '{{debts}}', [
      when({ ...owes('15'), not: true }, [withId({ kind: 'skip' })]),
      when(
        [owes('35'), { comparison: 'page_shows', value: '{{debt.Customer}}' }],
        [withId({ kind: 'stop', outcome: 'succeeded', message: 'At {{debt.Customer}}' })],
      ),
      set('note', '{{debt.Customer}} of {{debts.count}}'),
      typeInto('Note', '{{note}}'),
      act({ type: 'press', key: 'Tab' }),
    ]),
  ]
  const { code, stdout, stderr } = await runScript(scriptOf(procedureOf(steps, { url: site.url })))
  expect(code, stderr).toBe(0)
  expect(site.reports).toEqual(['Bolt of 4', 'Cogs of 4'])
  expect(JSON.parse(stdout)).toMatchObject({ skipped: 1, stopped: 'At Dyno' })
  expect(() => scriptOf(procedureOf([clickOn('Go'), call('Other')]))).toThrow('Step 2 runs another routine')
})

test('the script files a download once under its name, and saves the page as a PDF', async () => {
  const folder = await temporaryFolder()
  const site = await serveSite({
    '/': '<title>Orders</title>',
    '/file': (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=x.csv' }).end('a,b'),
  })
  const filing = () => [
    act({ type: 'navigate', url: `${site.origin}/file` }, undefined, { expects: { download: true } }),
    withId({ kind: 'keep_file', folder: `${folder}/{{who}}`, fileName: 'For {{who}}' }),
  ]
  const steps = [...filing(), ...filing(), act({ type: 'save_pdf' }, undefined, { expects: { download: true } })]
  const parameters = [{ name: 'who', default: 'A/B' }]
  const { stdout, stderr } = await runScript(scriptOf(procedureOf(steps, { url: site.url, parameters })))
  expect(stdout, stderr).not.toBe('')
  expect(JSON.parse(stdout).downloads).toEqual([
    join(folder, 'A_B', 'For A_B.csv'),
    expect.stringMatching(/Orders\.pdf$/),
  ])
  const reading = procedureOf([withId({ kind: 'read_pdf', as: 'text' })])
  expect(() => scriptOf(reading)).toThrow('Step 1 reads a PDF')
})

test('a script reads a value by its label and a table to its end, and names a list that it cannot read', async () => {
  const pageOf = (page: number) =>
    `<dl><dt>Limit<dd>5<dt>Balance<dd>12</dl>${tableOf(orders(2, 2 * page - 1))}<p>${2 * page - 1}–${2 * page} of 6</p>
    ${page < 3 ? `<a href="?page=${page + 1}">Onward</a>` : ''}`
  const { origin } = await serveSite({ '/shop/7': paged(pageOf) })
  const read = (as: string, more: object) => withId({ kind: 'extract', as, format: 'text', ...more })
  const list = { role: 'list', name: '', tag: 'table', headings: ['Order', 'Total'] }
  const steps = [
    read('balance', { target: { role: 'value', name: 'Balance', nameFrom: 'label', tag: 'dd', path: 'body dl dd' } }),
    read('shop', { part: { of: 'address', segment: -1 } }),
    read('orders', {
      format: 'table',
      target: list,
      next: { role: 'link', name: 'Onward' },
      columns: [{ from: 'Order', as: 'No' }],
    }),
  ]
  const { stdout, stderr } = await runScript(scriptOf(procedureOf(steps, { url: `${origin}/shop/7` })))
  expect(JSON.parse(stdout || '{}').extracts, stderr).toEqual({
    balance: '12',
    shop: '7',
    orders: orders(6).map(({ Order }) => ({ No: Order })),
  })
  const cards = read('cards', { format: 'table', target: { ...list, card: 'li' } })
  expect(() => scriptOf(procedureOf([cards]))).toThrow('Step 1 reads a list of cards')
})
