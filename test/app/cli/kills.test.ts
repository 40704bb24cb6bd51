import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { connectToOwner } from '#main/api/transport/remote'
import { Client } from '#shared/commands/client'
import type { RunEvent } from '#shared/model/runs/events'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { type Script, serveDecider } from '#test/support/decide-endpoint'
import { terminal } from './command.ts'

/** `npm run campaign` is the long form. */
const KILLS = process.env.MODE === 'campaign' ? 100 : 5
const SEED = 2031
const env = { WHEELHOUSE_VAULT_KEY: 'a passphrase for the campaign' }

/** At any time after the engine's start, or shortly after the run's nth new event. */
const Moment = fc.oneof(
  { weight: 1, arbitrary: fc.record({ events: fc.constant(0), ms: fc.integer({ min: 0, max: 2000 }) }) },
  { weight: 4, arbitrary: fc.record({ events: fc.integer({ min: 1, max: 45 }), ms: fc.integer({ min: 0, max: 60 }) }) },
)

/** A site that takes a payment as often as it is sent, and never says that an invoice is paid already. */
async function serveBilling() {
  const payments: number[] = []
  const signedIn = (html: (invoice: number) => string) => (request: IncomingMessage, response: ServerResponse) => {
    if (!site.isSignedIn(request)) return response.writeHead(303, { location: '/' }).end()
    return response.writeHead(200, { 'content-type': 'text/html' }).end(html(invoiceIn(request.url!)))
  }
  const site = await serveAccountSite('Welcome', {
    '/invoice': signedIn(
      (invoice) =>
        `<form method=post action="/pay?n=${invoice}"><label>Note <input name=note></label><button>Pay now</button></form>`,
    ),
    '/paid': signedIn(() => 'Thank you'),
    '/pay': async (request, response) => {
      payments.push(invoiceIn(request.url!))
      await text(request).catch(() => '')
      response.writeHead(303, { location: request.url!.replace('pay', 'paid') }).end()
    },
  })
  return { ...site, payments }
}

const invoiceIn = (url: string) => Number(/n=(\d+)/.exec(url)?.[1])

/** Pays one invoice after another. In each new browser it first pays the last one again. */
function forgetfulPayer(isDone: () => boolean): Script {
  let session = ''
  let invoice = 1
  let signInStep = 0
  return ({ session_id, observation, current_url: url, error }) => {
    if (session !== session_id) [session, invoice, signInStep] = [session_id, Math.max(1, invoice - 1), 0]
    if (observation.includes('Page: Sign in')) return signInSteps('site')[signInStep++ % 3]!
    const isHere = invoiceIn(url) === invoice
    if (isHere && (url.includes('/paid') || error?.includes('rejected'))) {
      if (isDone()) return { type: 'complete' }
      return { type: 'navigate', url: `/invoice?n=${++invoice}` }
    }
    if (!isHere) return { type: 'navigate', url: `/invoice?n=${invoice}` }
    return observation.includes('Thanks')
      ? { type: 'click', selector: 'button' }
      : { type: 'type', selector: 'input', text: 'Thanks' }
  }
}

test(
  `${KILLS} kills at seeded moments lose no finished step, submit nothing twice and leave no process`,
  { timeout: KILLS * 30_000 },
  async () => {
    const shell = await terminal()
    const site = await serveBilling()
    let isDone = false
    const decider = await serveDecider(forgetfulPayer(() => isDone))
    const secrets = shell.wheelhouse(['credential', 'add', 'site', '--origin', site.origin], env)
    secrets.child.stdin.end(JSON.stringify(ACCOUNT))
    expect(await secrets.exited).toMatchObject({ code: 0 })

    /** All that any client was told, which must therefore outlive the kill. */
    let heard: RunEvent[] = []
    const asked = { doubts: 0, wentThrough: 0, repeats: 0 }

    /** The person looks at the site's own records, and answers truthfully. */
    async function answer(client: Client, runId: string) {
      const last = heard.findLast((event) => event.type === 'state')?.state
      if (last?.phase === 'needs_approval') {
        asked.repeats++
        const approved = !site.payments.includes(invoiceIn(decider.requests.at(-1)!.current_url))
        await client.call('runs.answerApproval', { runId, approvalId: last.id, approved })
      } else if (last?.phase === 'needs_person') {
        expect(last).toMatchObject({ cause: 'doubt' })
        const happened = site.payments.includes(invoiceIn(heard.findLast((event) => event.type === 'intent')!.url))
        asked.doubts++
        asked.wentThrough += Number(happened)
        await client.call('runs.settleDoubt', { runId, happened })
      }
    }

    /** Starts or resumes the one run, and follows it until it ends or its engine does. */
    async function carryOn(onEvent: () => void) {
      const client = new Client((await connectToOwner(shell.home))!.channel)
      const [earlier] = await client.call('runs.list', {})
      const { runId } = earlier
        ? await client.call('runs.resumeInterrupted', { runId: earlier.id })
        : await client.call('runs.start', {
            goal: 'Pay the invoices',
            url: site.url,
            decider: { kind: 'endpoint', baseUrl: decider.url },
            approve: 'all',
            maxSteps: 10_000,
          })
      const events: RunEvent[] = []
      for await (const batch of client.watch('runs.events', { runId })) {
        if (events.length === 0) expect(batch.slice(0, heard.length)).toEqual(heard)
        else batch.forEach(onEvent)
        events.push(...batch)
        heard = [...events]
        if (batch.some(({ type }) => type === 'state')) await answer(client, runId)
      }
    }

    for (const moment of await fc.sample(fc.noBias(Moment), { seed: SEED, numRuns: KILLS })) {
      const { child } = shell.wheelhouse(['serve', '--json'], env)
      const died = once(child, 'close')
      const kill = () => void sleep(moment.ms).then(() => child.kill('SIGKILL'))
      let eventsLeft = moment.events
      if (eventsLeft === 0) kill()
      if ((await Promise.race([once(child.stdout, 'data').then(() => 'ready'), died])) === 'ready') {
        await carryOn(() => --eventsLeft === 0 && kill()).catch((error: Error) => {
          if (!child.killed || error.name === 'AssertionError') throw error
        })
      }
      expect(child.killed, JSON.stringify(heard.at(-1))).toBe(true)
      await died
      await expect.poll(() => shell.survivors(child.pid!)).toEqual([])
    }

    isDone = true
    await shell.wheelhouse(['serve', '--json'], env).printed('listening')
    await carryOn(() => {})
    expect(heard.at(-1)).toMatchObject({ state: { status: 'succeeded' } })
    expect(site.payments).toEqual(site.payments.map((_, index) => index + 1))
    expect(asked.repeats).toBeGreaterThan(0)
    const steps = heard.filter(({ type }) => type === 'intent').length
    console.info({ kills: KILLS, steps, payments: site.payments.length, signIns: site.sessions.size, ...asked })
  },
)
