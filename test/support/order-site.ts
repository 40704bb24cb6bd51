import { text } from 'node:stream/consumers'
import { Procedure } from '#shared/model/routines'
import { type Route, serveSite } from './site.ts'

export const ORDER_FORM = `<title>Orders</title><form method=post action=/orders>
  <label>Customer <input name=customer></label> <button>Save</button></form>`

export const orderSteps = (customer: string) => [
  { type: 'type', selector: 'input', text: customer },
  { type: 'click', selector: 'button' },
]

/** Stores each order that is posted, and then answers with the status that `statusFor` gives. One of 4xx stores nothing. */
export function orderRoutes(statusFor: (customer: string) => number | Promise<number> = () => 303) {
  const orders: string[] = []
  const routes: Record<string, Route> = {
    '/saved': '<title>Saved</title><p>The order is saved.',
    '/orders': async (request, response) => {
      const customer = new URLSearchParams(await text(request)).get('customer') ?? ''
      orders.push(customer)
      const status = await statusFor(customer)
      if (status >= 400 && status < 500) orders.splice(orders.lastIndexOf(customer), 1)
      response.writeHead(status, { location: '/saved', 'content-type': 'text/html' }).end('<h1>That did not work</h1>')
    },
  }
  return { orders, routes }
}

/** A site that takes an order as often as it is sent, and a routine for it whose steps have no record of their writes. */
export async function serveOrders(statusFor?: Parameters<typeof orderRoutes>[0]) {
  const { orders, routes } = orderRoutes(statusFor)
  const site = await serveSite({ '/': ORDER_FORM, ...routes })
  const steps = [
    { kind: 'action', action: { type: 'type', text: '{{customer}}' }, target: { role: 'textbox', name: 'Customer' } },
    { kind: 'action', action: { type: 'click' }, target: { role: 'button', name: 'Save' } },
    { kind: 'check', text: 'The order is saved.' },
  ].map((step, index) => ({ id: String(index), ...step }))
  const procedure = Procedure.parse({ url: site.url, parameters: [{ name: 'customer' }], steps })
  const writes = [{ method: 'POST', path: '/orders', reply: { status: 303, landsOn: '/saved' } }]
  const taught = Procedure.parse({
    ...procedure,
    steps: steps.map((step) => (step.id === '1' ? { ...step, writes } : step)),
  })
  return { ...site, orders, routine: { name: 'Order', procedure }, taught: { name: 'Order', procedure: taught } }
}
