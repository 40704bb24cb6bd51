import { json } from 'node:stream/consumers'
import type { Client } from '#shared/commands/client'
import type { Action } from '#shared/model/actions'
import { listen } from '../pages.ts'

export const CLICK = { type: 'click', selector: 'button' }
export const COMPLETE = { type: 'complete' }

/** Starts a run whose decisions are the script's. It is asked with the number of times that it was asked before. */
export async function startScripted(client: Client, url: string, decide: (count: number) => Action | Promise<Action>) {
  let count = 0
  const { server, origin: baseUrl } = await listen((request, response) => {
    void json(request)
      .then(() => decide(count++))
      .then((action) => response.setHeader('content-type', 'application/json').end(JSON.stringify({ action })))
  })
  const request = { goal: 'Press the button', url, vision: 'off', approve: 'all' } as const
  const { runId } = await client.call('runs.start', { ...request, decider: { kind: 'endpoint', baseUrl } })

  async function follow() {
    for await (const events of client.watch('runs.events', { runId })) {
      for (const event of events) {
        if (event.type === 'outcome' && event.status === 'failed') throw new Error(`A step failed: ${event.report}`)
        if (event.type !== 'state') continue
        const { state } = event
        if (state.phase === 'needs_person') throw new Error(`The run waits: ${state.reason}`)
        if (state.phase === 'finished') return state.status
      }
    }
    throw new Error('The run has no ending')
  }

  return { runId, ending: follow().finally(() => server.close()) }
}

/** A whole run of this many clicks. */
export async function runClicks(client: Client, url: string, clicks: number) {
  const { runId, ending } = await startScripted(client, url, (count) => (count < clicks ? CLICK : COMPLETE))
  if ((await ending) !== 'succeeded') throw new Error(`The run ${await ending}`)
  return runId
}
