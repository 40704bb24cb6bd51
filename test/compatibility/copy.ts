import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import type { RunEvent } from '#shared/model/runs/events'
import { browsers } from '#test/support/browsers'
import { serveSite } from '#test/support/site'
import { testHost } from '../main/api/engine.ts'
import * as fixture from './data-folder.ts'
import { type Answers, ask, HOME, inJson, RELEASES } from './data-folder.ts'

export async function serveBilling() {
  const reminders: string[] = []
  const site = fixture.billingSite(reminders)
  return {
    ...(await serveSite({ '/': site, '/session': site, '/reminders': site, '/ledger': site, '/notes': site })),
    reminders,
  }
}

/**
 * An engine on a copy, whose schedules take it to be the moment at which the folder was written. With `origin`, the
 * copy is as if the site had been there at the time.
 */
export async function openCopy(release: string, origin?: string) {
  const host = await testHost()
  const { dataFolder } = host
  await fixture.copyData(join(RELEASES, release, 'data'), dataFolder, [HOME, dataFolder])
  const text = await readFile(join(RELEASES, release, 'answers.json'), 'utf8')
  const { writtenAt, answers, handedOut }: Answers = JSON.parse(text.replaceAll(HOME, inJson(dataFolder)))
  if (origin) {
    const [routine] = answers.find(({ name }) => name === 'routines.list')!.answer as { url: string }[]
    await fixture.copyData(dataFolder, dataFolder, [new URL(routine!.url).origin, origin])
  }
  const engine = await openEngine(host, { browsers, clock: { now: () => writtenAt, after: () => () => {} } })
  onTestFinished(() => engine.close())
  const client = new Client(engine.connect())
  expect(await client.call('vault.status', {})).toEqual({ state: 'locked' })
  await client.call('vault.unlock', { passphrase: fixture.PASSPHRASE })
  const eventsOf = async (runId: string) => (await ask(client, { name: 'runs.events', input: { runId } })) as RunEvent[]
  /** Call it before anything runs: their ports may be another program's by now. */
  async function removeDestinations() {
    for (const { name } of await client.call('alerts.list', {})) await client.call('alerts.remove', { name })
  }
  return { host, engine, client, answers, handedOut, eventsOf, removeDestinations }
}
