import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { rowsReadIn } from '#shared/model/runs/events'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { refOf } from '#test/support/decide-endpoint'
import { type Route, serveSite } from '#test/support/site'
import { changingSite, click, routinesOf, type } from '../routines/interpreter/routine-engine.ts'
import { act, goTo, procedureOf, when, withId } from '../routines/procedures.ts'
import { inTurn, runEngine, vaultEngine } from '../runs/run-engine.ts'
import { orders, paged, tableOf } from './lists.ts'

test("the agent's extract reads a pager that posts without asking, and is saved as steps that read another day's page", async () => {
  const running = await runEngine()
  const day = { all: orders(7), headings: ['Order', 'Total'], balance: '12', failsAt: 0 }
  const list: Route = async (request, response) => {
    const page = Number(new URLSearchParams(await text(request)).get('page') ?? 1)
    const rows = day.all.slice(3 * page - 3, 3 * page)
    const pager = `<form method=post><button name=page value=${page + 1} ${3 * page < day.all.length ? '' : 'disabled'}>Next</button></form>`
    const html = `<h1>Orders</h1><p>Balance: <b>${day.balance}</b></p>${rows.length > 0 ? tableOf(rows, day.headings) + pager : '<p>No orders found'}`
    paged(() => (page === day.failsAt ? 403 : html))(request, response)
  }
  const site = await serveSite({ '/': list })
  const { run, events, ending, questions } = await running.startOn(
    site,
    inTurn({ type: 'extract', selector: 'b', as: 'balance', format: 'text' }, (request) => ({
      type: 'extract',
      ref: refOf(request, 'A-1'),
      as: 'orders',
      format: 'table',
      next: { ref: refOf(request, 'Next') },
    })),
  )
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect([rowsReadIn(events), questions()]).toEqual([orders(7), []])

  await running.client.call('routines.saveRun', { runId: run.id, name: 'Chore', parameters: [] })
  const replay = () => routinesOf(running).replay({ approve: 'ask' })
  Object.assign(day, {
    all: orders(10, 40).map((row) => ({ ...row, Note: 'new' })),
    headings: ['Note', 'Total', 'Order'],
    balance: '99',
  })
  expect(await (await replay()).ending()).toMatchObject({
    verified: true,
    result: JSON.stringify({ balance: '99', orders: day.all }, ['balance', 'orders', ...day.headings]),
  })
  day.failsAt = 3
  const cut = await replay()
  expect(await cut.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('HTTP 403') })
  expect(rowsReadIn(cut.events)).toEqual([])
  day.all = []
  expect(await (await replay()).ending()).toMatchObject({ verified: true, result: '{"balance":"99","orders":[]}' })
})

test.for([
  '><button name=page value=2>Save and next',
  '><button name=next value=1>Next',
  '><p>Step 1 of 3</p><button name=page value=2>Next',
  '><label>Address <input name=address value=Oslo></label><button name=page value=2>Next',
  'action=/apply><button name=page value=2>Next',
])(
  'what is named as a pager asks before it sends, unless its words and its request only turn a page: %s',
  async (form) => {
    const site = await serveSite({ '/': `${tableOf(orders(2))}<form method=post ${form}</form>` })
    const read = { type: 'extract', as: 'orders', format: 'table', next: { selector: 'button' } }
    const { run } = await (await runEngine()).startOn(site, inTurn(read))
    await expect.poll(() => run.state.phase).toMatch(/finished|needs_approval/)
    expect(run.state.phase).toBe('needs_approval')
  },
)

test('a Next that posts more than a page is the list’s own where the page counts more rows than it shows', async () => {
  const list: Route = async (request, response) => {
    const page = Number(new URLSearchParams(await text(request)).get('page') ?? 1)
    const next = page < 2 ? '<button name=page value=2>Next</button>' : ''
    const form = `<form method=post action=/orders><input type=hidden name=status value=paid>${next}</form>`
    const count = `<p>Showing ${2 * page - 1} to ${2 * page} of 4</p>`
    paged(() => tableOf(orders(2, 2 * page - 1)) + count + form)(request, response)
  }
  const site = await serveSite({ '/': list, '/orders': list })
  const { run, events } = await (
    await runEngine()
  ).startOn(site, inTurn({ type: 'extract', as: 'all', format: 'table' }))
  await expect.poll(() => run.state.phase).toMatch(/finished|needs_approval/)
  expect(rowsReadIn(events)).toEqual(orders(4))
})

test('a value that was there when it was taught is waited for while a dash holds its place', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const site = await changingSite('<p>Balance: <b id=b>$12.00</b>')
  await save(site, [{ type: 'extract', selector: 'b', as: 'balance', format: 'text' }])
  site.change(`<p>Balance: <b id=b>$ –</b><script>setTimeout(() => (b.textContent = '$7.10'), 2500)</script>`)
  expect(await (await replay()).ending()).toMatchObject({ verified: true, result: '$7.10' })
})

test('a test for a row knows the row that the routine adds, and stops at one that may or may not be it', async () => {
  const running = await runEngine()
  const titles = ['Sold out: Lamp #12', 'Sold out: Office Chair', 'Desk (blue)']
  const site = await serveSite({
    '/': tableOf(['Lamp', 'Chair', 'Desk'].map((Name) => ({ Name, Stock: '0' }))),
    '/issues': `${tableOf(titles.map((Title) => ({ Title, State: 'open' })))}<input>`,
  })
  const hasNone = { comparison: 'row_exists', value: '{{item.Name}}', not: true } as const
  const adding = [act(type('input', 'Sold out: {{item.Name}}')), withId({ kind: 'tell', message: '{{item.Name}}' })]
  const steps = [
    withId({ kind: 'extract', as: 'names', format: 'table' }),
    goTo(`${site.origin}/issues`),
    withId({ kind: 'for_each', list: '{{names}}', as: 'item', steps: [when(hasNone, adding)] }),
  ]
  const procedure = procedureOf(steps, { url: site.url })
  await running.client.call('routines.create', { name: 'Chore', procedure })
  const { ending, events } = await routinesOf(running).replay()
  expect(await ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('"Desk (blue)"') })
  expect(events.flatMap((event) => (event.type === 'told' ? event.text : []))).toEqual(['Chair'])
})

test('a for each, a test for a row and a step in a row all go beyond the page that is open', async () => {
  const running = await runEngine()
  const opened: string[] = []
  const rows = (page: number) =>
    orders(2, 2 * page - 1).map((row) => ({ ...row, '': `<a href="/open?${row.Order}">Open</a>` }))
  const site = await serveSite({
    '/': paged((page) => `${tableOf(rows(page))}${page < 3 ? `<a href="?page=${page + 1}">Next</a>` : ''}`),
    '/open': (request, response) => response.end(String(opened.push(request.url!.split('?')[1]!))),
  })
  const open = (key: string) => ({ role: 'link', name: 'Open', row: [key], rowKind: 'table' as const })
  const noting = (key: string) => [goTo(`${site.origin}/open?${key}`), goTo(site.url)]
  const steps = [
    when({ comparison: 'row_exists', value: 'A-6' }, noting('has-6')),
    when({ comparison: 'row_exists', value: 'A-7' }, noting('has-7')),
    withId({ kind: 'repeat', sample: open('A-1'), steps: [act({ type: 'click' }, open('{{row}}'))] }),
  ]
  await running.client.call('routines.create', { name: 'Chore', procedure: procedureOf(steps, { url: site.url }) })
  expect(await (await routinesOf(running).replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(opened).toEqual(['has-6', 'A-1', 'A-2', 'A-3', 'A-4', 'A-5', 'A-6'])
})

test('a replay that is signed out half-way through a list signs in, and reads all of it once', async (context) => {
  const running = await vaultEngine(context)
  let expiresAt: string | undefined
  const list = paged(
    (page) => `${tableOf(orders(2, 2 * page - 1))}${page < 3 ? `<a href="?page=${page + 1}">Next</a>` : ''}`,
  )
  const site = await serveAccountSite('<a href=/orders>Orders</a>', {
    '/orders': (request, response) => {
      if (request.url === expiresAt) site.sessions.clear()
      if (site.isSignedIn(request)) return list(request, response)
      expiresAt = undefined
      return response.writeHead(302, { location: '/' }).end()
    },
  })
  await running.client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  const { save, replay } = routinesOf(running)
  await save(site, [
    ...signInSteps('site'),
    click('a'),
    { type: 'extract', selector: '#list', as: 'orders', format: 'table' },
  ])

  expiresAt = '/orders?page=3'
  const { ending, events, notices } = await replay()
  expect(await ending()).toMatchObject({ status: 'succeeded', verified: true })
  expect([rowsReadIn(events), notices()]).toEqual([orders(6), [expect.stringContaining('signs in again')]])
})
