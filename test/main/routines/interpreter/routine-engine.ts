import { expect } from 'vitest'
import type { InputOf } from '#shared/commands'
import type { Action } from '#shared/model/actions'
import { ReplayRequest } from '#shared/model/runs'
import { type Script, serveDecider } from '#test/support/decide-endpoint'
import { type Route, serveSite } from '#test/support/site'
import { inTurn, operate, type runEngine, type Site } from '../../runs/run-engine.ts'

type Running = Awaited<ReturnType<typeof runEngine>>

export const click = (selector: string) => ({ type: 'click', selector })
export const type = (selector: string, text: string) => ({ type: 'type', selector, text })

/** A site whose first page can be changed between runs. */
export async function changingSite(html: string, others: Record<string, Route> = {}) {
  const pages = { '/': html, ...others }
  return { ...(await serveSite(pages)), change: (next: string) => void (pages['/'] = next) }
}

/** Makes routines of scripted runs, and replays them. */
export function routinesOf({ engine, client, startOn }: Running) {
  async function save(
    site: Site,
    actions: (Action | Script)[],
    parameters: Record<string, string> = {},
    goal = 'Do it',
  ) {
    const { run, ending } = await startOn(site, inTurn(...actions), { goal, approve: 'all' })
    expect(await ending()).toMatchObject({ status: 'succeeded' })
    site.reports.length = 0
    const wishes = Object.entries(parameters).map(([name, value]) => ({ name, value }))
    return client.call('routines.saveRun', { runId: run.id, name: 'Chore', parameters: wishes })
  }

  async function replay(request: Partial<InputOf<'routines.run'>> = {}, healer?: Script) {
    const decider = healer && { kind: 'endpoint', baseUrl: (await serveDecider(healer)).url }
    const input = { routine: 'Chore', approve: 'all', decider, heals: !!healer, ...request }
    const { runId } = await client.call('routines.run', ReplayRequest.parse(input))
    return operate(engine.runs.live(runId))
  }

  return { save, replay }
}
