import { text } from 'node:stream/consumers'
import { setTimeout as delay } from 'node:timers/promises'
import type { Browser } from 'playwright-core'
import { interleave, timed } from '../measure.ts'
import { listen } from '../pages.ts'
import { launchBare, VIEWPORT } from '../steps.ts'
import type { Compare } from '../targets.ts'
import type { Wheelhouse } from '../wheelhouse.ts'
import { saveRoutine } from './runs.ts'

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3)
const ROWS = 40
const FIELDS = { name: 'Name', email: 'E-mail', amount: 'Amount' }
type Order = Record<keyof typeof FIELDS, string>

const page = (body: string) => `<!doctype html><title>Orders</title><link rel=icon href="data:,">${body}`
const inputs = Object.entries(FIELDS).map(([name, label]) => `<p><label>${label} <input name=${name}></label>`)
const FORM = page(
  `<h1>New order</h1><form method=post action=/orders>${inputs.join('')}<p><button>Save</button></form>`,
)

let lastOrder = 100
function newOrders(count: number): Order[] {
  return Array.from({ length: count }, () => ++lastOrder).map((n) => ({
    name: `Customer ${n}`,
    email: `buyer${n}@example.com`,
    amount: `${n}.50`,
  }))
}

/** A form that posts, and is redirected to a confirmation. Each request takes this long. */
async function serveOrders(requestMs: number) {
  const stored: string[] = []
  const { origin, server } = await listen((request, response) => {
    void Promise.all([text(request), delay(requestMs)]).then(([body]) => {
      response.setHeader('content-type', 'text/html; charset=utf-8')
      if (request.method !== 'POST') return response.end(request.url === '/' ? FORM : page('<h1>Order saved</h1>'))
      return response.writeHead(303, { location: `/orders/${stored.push(body)}` }).end()
    })
  })
  /** Only a turn counts after which the server has each of its orders, once. */
  const checked = (count: number, enter: (orders: Order[]) => Promise<number>) => async () => {
    const orders = newOrders(count)
    stored.length = 0
    const ms = await enter(orders)
    const expected = orders.map((order) => String(new URLSearchParams(order)))
    if (String(stored.toSorted()) !== String(expected.toSorted()))
      throw new Error(`The server has ${stored.length} orders, and not the ${count} that were to be entered.`)
    return ms
  }
  return { url: `${origin}/`, server, checked }
}

async function enterByHand(browser: Browser, url: string, orders: Order[]) {
  const tab = await browser.newPage({ viewport: VIEWPORT })
  const ms = await timed(async () => {
    for (const order of orders) {
      await tab.goto(url)
      for (const [name, label] of Object.entries(FIELDS)) await tab.getByLabel(label).fill(order[name as keyof Order])
      await tab.getByRole('button', { name: 'Save' }).click()
      await tab.getByText('Order saved').waitFor()
    }
  })
  await tab.close()
  return ms
}

/** Teaches the form, and returns what runs a batch of it. */
async function taught(wheelhouse: Wheelhouse, url: string) {
  const { client } = wheelhouse
  const [example] = newOrders(1) as [Order]
  const steps = [
    ...Object.entries(FIELDS).map(([name, label]) => ({
      action: { type: 'type', on: `textbox "${label}"`, text: example[name as keyof Order] },
    })),
    { action: { type: 'click', on: 'button "Save"' } },
  ]
  const goal = `Enter an order at ${url}`
  const { id } = await saveRoutine(wheelhouse, {
    name: `Order ${example.amount}`,
    goal,
    url,
    steps,
    parameters: example,
  })

  return async (orders: Order[], rowsAtOnce = 1) => {
    const lines = [Object.keys(FIELDS), ...orders.map((order) => Object.values(order))]
    const file = { fileName: 'orders.csv', base64: Buffer.from(lines.join('\n')).toString('base64') }
    await client.call('browser.warm', {})
    const ms = await timed(async () => {
      const { batchId } = await client.call('batches.start', { routine: id, ...file, options: { rowsAtOnce } })
      for await (const { batch } of client.watch('batches.watch', { batchId })) if (batch.status !== 'running') break
    })
    await client.call('browser.warm', {})
    return ms
  }
}

export async function measureBatch(wheelhouse: Wheelhouse, compare: Compare) {
  const { url, server, checked } = await serveOrders(50)
  const [enter, browser] = [await taught(wheelhouse, url), await launchBare()]
  const { ours, loop } = await interleave(
    { ours: checked(ROWS, enter), loop: checked(ROWS, (orders) => enterByHand(browser, url, orders)) },
    ROUNDS,
  ).finally(() => browser.close())
  server.close()
  compare(`A batch of ${ROWS} rows at 50 ms a request, against a hand-written loop`, ours, loop, 1.1)
}

export async function measureRowsAtOnce(wheelhouse: Wheelhouse, compare: Compare) {
  const { url, server, checked } = await serveOrders(500)
  const enter = await taught(wheelhouse, url)
  const { one, four } = await interleave(
    { one: checked(ROWS, enter), four: checked(ROWS, (orders) => enter(orders, 4)) },
    ROUNDS,
  )
  server.close()
  compare(`${ROWS} rows at 500 ms a request, one at a time against four at once`, one, four, 3, { atLeast: true })
}
