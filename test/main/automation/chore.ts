import { onTestFinished, vi } from 'vitest'
import type { Clock } from '#main/automation/triggers/clock'
import { openEngine } from '#main/engine'
import type { Host } from '#main/host'
import { Client } from '#shared/commands/client'
import { Procedure } from '#shared/model/routines'
import { browsers } from '#test/support/browsers'
import { serveSite } from '#test/support/site'
import { testHost } from '../api/engine.ts'

const PAGE = `<label>Customer <input id="who"></label><button onclick="report(who.value)">Look up</button>`

/** A routine that looks a customer up, on a site that reports each. The visits in `downAt` are hung up on. */
export async function serveChore({ asksPerson = false, downAt = [] as number[] } = {}) {
  let visits = 0
  const site = await serveSite({
    '/': (_, response) => response.writeHead(302, { location: downAt.includes(++visits) ? '/down' : '/form' }).end(),
    '/down': (request) => request.socket.destroy(),
    '/form': PAGE,
  })
  const steps = [
    ...(asksPerson ? [{ kind: 'person', reason: 'Please unlock it' }] : []),
    {
      kind: 'action',
      action: { type: 'type', text: '{{customer}}' },
      target: { role: 'textbox', name: 'Customer', nameFrom: 'label', tag: 'input' },
    },
    { kind: 'action', action: { type: 'click' }, target: { role: 'button', name: 'Look up', tag: 'button' } },
  ].map((step, index) => ({ id: String(index), ...step }))
  const procedure = Procedure.parse({ url: site.url, parameters: [{ name: 'customer' }], steps })
  return { ...site, routine: { name: 'Debts', procedure } }
}

/** An engine that can be closed and opened again, on a host that notes what it is asked. */
export async function restartableEngine(clock?: Clock) {
  const awake = new Set<object>()
  const keepAwake = vi.fn(() => {
    const hold = {}
    awake.add(hold)
    return () => void awake.delete(hold)
  })
  const host = { ...(await testHost()), notify: vi.fn<Host['notify']>(), keepAwake }
  let engine = await openEngine(host, { clock, browsers })
  onTestFinished(() => engine.close())
  const running = {
    host,
    awake,
    client: new Client(engine.connect()),
    runs: () => engine.runs,
    async restart(meanwhile?: () => void) {
      await engine.close()
      meanwhile?.()
      engine = await openEngine(host, { clock, browsers })
      running.client = new Client(engine.connect())
    },
  }
  return running
}
