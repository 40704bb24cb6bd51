import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import { Client } from '#shared/client'
import type { RunEvent } from '#shared/events'
import { browsers } from '#test/support/browsers'
import { serveSite } from '#test/support/site'
import { testHost } from '../main/api/engine.ts'
import * as fixture from './data-folder.ts'
import { type Answers, ask, HOME, inJson, RELEASES } from './data-folder.ts'

/** An engine on a copy, whose schedules take it to be the moment at which the folder was written. */
async function openCopy(release: string) {
  const host = await testHost()
  await fixture.copyData(join(RELEASES, release, 'data'), host.dataFolder, [HOME, host.dataFolder])
  const text = await readFile(join(RELEASES, release, 'answers.json'), 'utf8')
  const { writtenAt, answers }: Answers = JSON.parse(text.replaceAll(HOME, inJson(host.dataFolder)))
  const engine = await openEngine(host, { browsers, clock: { now: () => writtenAt, after: () => () => {} } })
  onTestFinished(() => engine.close())
  const client = new Client(engine.connect())
  expect(await client.call('vault.status', {})).toEqual({ state: 'locked' })
  await client.call('vault.unlock', { passphrase: fixture.PASSPHRASE })
  const eventsOf = async (runId: string) => (await ask(client, { name: 'runs.events', input: { runId } })) as RunEvent[]
  return { host, client, answers, eventsOf }
}

describe.for(readdirSync(RELEASES).filter((name) => /^\d/.test(name)))('a data folder of %s', (release) => {
  test('tells all that it told the release which wrote it', async () => {
    const { host, client, answers, eventsOf } = await openCopy(release)
    for (const { answer, ...question } of answers) {
      // An answer may have gained fields.
      expect({ answer: await ask(client, question) }, JSON.stringify(question)).toMatchObject({ answer })
    }

    // Were the script to leave something out, the answers above would agree on nothing.
    const told = (name: string) => answers.filter((each) => each.name === name).flatMap(({ answer }) => answer)
    for (const name of ['runs.picture', 'recordings.keyframe', 'approvals.list', 'environments.list'])
      expect(told(name), name).not.toEqual([])
    expect(told('routines.get')).toMatchObject([{ version: 1 }, { version: 2 }])
    expect(told('schedules.list')).toMatchObject([{ schedules: [{ routineName: 'Remind' }] }])
    expect(told('batches.watch')).toMatchObject([{ rows: [{ status: 'succeeded' }, { status: 'skipped' }] }])
    expect(told('recordings.watch')).toMatchObject([{ draft: { procedure: { steps: [{ action: { text: '77' } }] } } }])

    const { id: runId } = (await client.call('runs.list', {})).find(({ goal }) => goal.includes('invoice 2041'))!
    const { path } = (await eventsOf(runId)).find((event) => event.type === 'download')!.download
    await client.call('runs.openDownload', { runId, path, reveal: false })
    expect(await readFile((host.openFile.mock.lastCall as unknown as [string])[0], 'utf8')).toBe(fixture.INVOICE)
  })

  test('still signs in by its login and by its password, and replays its routine', async () => {
    const { client, eventsOf } = await openCopy(release)
    const reminders: string[] = []
    const site = fixture.billingSite(reminders)
    const { url } = await serveSite({ '/': site, '/session': site, '/reminders': site })

    const replay = { routine: 'Remind', url, values: { invoice: '3000' }, login: 'Billing', approve: 'all' } as const
    const events = await eventsOf((await client.call('routines.run', replay)).runId)
    expect(events.at(-1)).toMatchObject({ state: { status: 'succeeded' } })
    expect(reminders).toEqual(['3000'])

    // The site has another port now.
    await client.call('credentials.change', { name: 'billing', origins: [url] })
    const { runId } = await client.call('sessions.open', { url, client: { name: 'Test' }, approve: 'all' })
    for (const action of fixture.signInSteps) await client.call('sessions.act', { runId, action })
    expect(await client.call('sessions.observe', { runId })).toMatchObject({ page: { title: 'Billing' } })
  })
})
