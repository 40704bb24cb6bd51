import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { describe, expect, test } from 'vitest'
import { openCopy, serveBilling } from './copy.ts'
import * as fixture from './data-folder.ts'
import { ask, RELEASES } from './data-folder.ts'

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
    const file = { routine: 'Remind', fileName: 'later.csv', base64: btoa('invoice\n2043\n2042') }
    expect((await client.call('batches.preview', file)).rows).toMatchObject([
      { earlier: null },
      { earlier: { state: 'done' } },
    ])
    expect(told('recordings.watch')).toMatchObject([{ draft: { procedure: { steps: [{ action: { text: '77' } }] } } }])

    const { id: runId } = (await client.call('runs.list', {})).find(({ goal }) => goal.includes('invoice 2041'))!
    const { path } = (await eventsOf(runId)).find((event) => event.type === 'download')!.download
    await client.call('runs.openDownload', { runId, path, reveal: false })
    expect(await readFile((host.openFile.mock.lastCall as unknown as [string])[0], 'utf8')).toBe(fixture.INVOICE)
  })

  test('still signs in by its login and by its password, and replays its routine', async () => {
    const { client, eventsOf } = await openCopy(release)
    const { url, reminders } = await serveBilling()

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
