import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import type { Client } from '#shared/commands/client'
import type { InputOf } from '#shared/commands'
import { Procedure } from '#shared/model/routines'
import { ACCOUNT, serveAccountSite } from '#test/support/account-site'
import { serveSite } from '#test/support/site'
import { restartableEngine } from './chore.ts'

const FIELD = '<label>Customer <input name=who id=who></label>'
const click = (name: string) => ({
  kind: 'action',
  action: { type: 'click' },
  target: { role: 'button', name },
})
const ORDER = [
  {
    kind: 'action',
    action: { type: 'type', text: '{{customer}}' },
    target: { role: 'textbox', name: 'Customer' },
  },
  click('Save'),
]

async function runBatch(
  client: Client,
  { url, steps, customers }: { url: string; steps: object[]; customers: string[] },
  options: InputOf<'batches.start'>['options'] = {},
) {
  const numbered = steps.map((step, index) => ({ id: String(index), ...step }))
  const procedure = Procedure.parse({ url, parameters: [{ name: 'customer' }], steps: numbered })
  await client.call('routines.create', { name: 'Orders', procedure })
  const source = { routine: 'Orders', fileName: 'rows.csv', base64: btoa(['customer', ...customers].join('\n')) }
  const { batchId } = await client.call('batches.start', { ...source, options: { approve: 'all', ...options } })
  for await (const { batch, rows } of client.watch('batches.watch', { batchId })) {
    expect(rows.flatMap(({ reason }) => reason ?? [])).toEqual([])
    if (batch.status !== 'running') return expect(batch.counts.succeeded).toBe(customers.length)
  }
}

test('a row finds nothing that an earlier one has stored, though it has that one’s tab and its cache', async () => {
  const { client } = await restartableEngine()
  let loads = 0
  const { url, reports } = await serveSite({
    '/app.js': (_, response) => response.writeHead(200, { 'cache-control': 'max-age=600' }).end(`${++loads}`),
    '/': `<script src=/app.js></script>${FIELD}<button onclick="save()">Save</button><script>
      const found = [document.cookie, ...Object.keys(localStorage), ...Object.keys(sessionStorage), name]
      async function save() {
        found.push(...(await indexedDB.databases()).map(({ name }) => name))
        indexedDB.open('drafts')
        document.cookie = 'cart=1'
        localStorage.cart = sessionStorage.step = name = 'named'
        onpagehide = () => (localStorage.late = 1)
        await store(who.value + found.join(''))
      }</script>`,
  })
  const customers = ['Acme', 'Globex', 'Hooli', 'Initech']
  await runBatch(client, { url, steps: ORDER, customers })
  expect(reports).toEqual(customers)
  expect(loads).toBeLessThan(customers.length)
})

/** Each session is greeted once. */
async function signingIn() {
  const { client } = await restartableEngine()
  await client.call('vault.unlock', { passphrase: 'otter paddles upstream' })
  const orders: string[] = []
  const site = await serveAccountSite(
    `<form method=post action=/orders>${FIELD}<button>Save</button></form>
    <script>if (!localStorage.greeted) document.write('<button onclick="localStorage.greeted = 1; this.remove()">Got it</button>')</script>`,
    {
      '/orders': async (request, response) => {
        if (site.isSignedIn(request)) orders.push(await text(request))
        response.writeHead(303, { location: '/' }).end()
      },
    },
  )
  await client.call('credentials.add', { name: 'shop', ...ACCOUNT, totp: null, origins: [site.url] })
  return { client, site, orders, signIn: { kind: 'sign_in', credential: 'shop' } }
}

test('a batch signs in once', async () => {
  const { client, site, orders, signIn } = await signingIn()
  await runBatch(client, { url: site.url, steps: [signIn, ...ORDER], customers: ['Acme', 'Globex', 'Initech'] })
  expect(orders).toEqual(['who=Acme', 'who=Globex', 'who=Initech'])
  expect(site.sessions.size).toBe(1)
})

test('rows sign in for themselves where a step comes only after signing in', async () => {
  const { client, site, orders, signIn } = await signingIn()
  const steps = [signIn, click('Got it'), ...ORDER]
  await runBatch(client, { url: site.url, steps, customers: ['Acme', 'Globex'] })
  expect(orders).toEqual(['who=Acme', 'who=Globex'])
  expect(site.sessions.size).toBe(2)
})

test('after the first row, as many run at once as were asked for, and each is done once', async () => {
  const { client } = await restartableEngine()
  const customers = ['Acme', 'Globex', 'Hooli', 'Initech', 'Stark']
  const orders: string[] = []
  const allHaveCome = Promise.withResolvers<void>()
  const { url } = await serveSite({
    '/': `<form method=post action=/orders>${FIELD}<button>Save</button></form>`,
    '/orders': async (request, response) => {
      const count = orders.push(await text(request))
      if (count === customers.length) allHaveCome.resolve()
      if (count > 1) await allHaveCome.promise
      response.writeHead(303, { location: '/' }).end()
    },
  })
  await runBatch(client, { url, steps: ORDER, customers }, { rowsAtOnce: 4 })
  expect(orders.toSorted()).toEqual(customers.map((name) => `who=${name}`))
})
