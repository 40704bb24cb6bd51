import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openCopy, serveBilling } from './copy.ts'
import * as fixture from './data-folder.ts'
import { type Answers, ask, RELEASES } from './data-folder.ts'

const releases = readdirSync(RELEASES).filter((name) => /^\d/.test(name))
const toldIn = (answers: Answers['answers']) => (name: string) =>
  answers.filter((each) => each.name === name).flatMap(({ answer }) => answer)

describe.for(releases)('a data folder of %s', (release) => {
  test('tells all that it told the release which wrote it', async () => {
    const { host, client, answers, eventsOf } = await openCopy(release)
    for (const { answer, ...question } of answers) {
      // An answer may have gained fields.
      expect({ answer: await ask(client, question) }, JSON.stringify(question)).toMatchObject({ answer })
    }

    // Were the script to leave something out, the answers above would agree on nothing.
    const told = toldIn(answers)
    for (const name of ['runs.picture', 'recordings.keyframe', 'approvals.list', 'environments.list'])
      expect(told(name), name).not.toEqual([])
    expect(told('routines.get').slice(-2)).toMatchObject([{ version: 1 }, { version: 2 }])
    expect(told('schedules.list')).toMatchObject([{ schedules: [{ routineName: 'Remind' }] }])
    expect(told('batches.watch').at(-1)).toMatchObject({ rows: [{ status: 'succeeded' }, { status: 'skipped' }] })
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
    const { client, eventsOf, removeDestinations } = await openCopy(release)
    await removeDestinations()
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

describe.for(releases.filter((release) => release !== '0.1.0'))('what 0.2.0 added, in a folder of %s', (release) => {
  test('is there, and its secrets and tokens still serve', async () => {
    const { host, engine, client, answers, handedOut, eventsOf } = await openCopy(release)
    const told = toldIn(answers)
    const among = (items: unknown[], field: string, values: string[]) =>
      expect(JSON.stringify(items).match(new RegExp(`(?<="${field}":")\\w+`, 'g'))).toEqual(
        expect.arrayContaining(values),
      )
    among(told('approvals.list'), 'scope', ['kind', 'lookup', 'site', 'step'])
    among(told('triggers.list'), 'kind', ['time', 'folder', 'address'])
    among(told('alerts.list'), 'kind', ['email', 'webhook', 'ntfy'])
    among(told('memory.list'), 'kind', ['items', 'values'])
    among(told('routines.get'), 'kind', ['if', 'for_each', 'skip', 'set', 'call', 'tell', 'stop'])
    among(told('routines.get'), 'kind', ['extract', 'read_pdf', 'keep_file', 'write'])
    among(told('routines.get'), 'method', ['POST'])
    among(told('runs.events'), 'outcome', ['accepted', 'added'])
    expect(told('batches.preview')).toMatchObject([{ rows: [{ earlier: { state: 'done', batchId: null } }] }])

    // Each change opens the sealed settings, and lists what they say.
    for (const { name, settings } of await client.call('alerts.list', {}))
      expect(await client.call('alerts.change', { name, settings: {} })).toMatchObject({ settings })

    const { id: runId } = (await client.call('runs.list', {})).find(({ goal }) => goal === 'Look at the key')!
    expect(await eventsOf(runId)).toContainEqual(expect.objectContaining({ shownSecret: 0 }))
    await client.call('runs.copySecret', { runId, index: 0 })
    expect(host.copySecret).toHaveBeenCalledWith(fixture.SHOWN_KEY)

    const { mcpToken, triggerToken, callPath } = handedOut!
    expect(await client.call('mcp.setup', {})).toMatchObject({ token: mcpToken })
    const call = await fetch(engine.url + callPath, { headers: { authorization: `Bearer ${triggerToken}` } })
    expect(await call.json()).toMatchObject({ status: 'succeeded', changes: { accepted: 1 } })
  })

  test('lets a routine go on with its memory, its sealed input and its file', async () => {
    const { host, client, eventsOf, removeDestinations } = await openCopy(release)
    await removeDestinations()
    const { origin, reminders: notes } = await serveBilling()

    // A run from another start page would have a memory of its own.
    const { procedure, version: base } = await client.call('routines.get', { routine: 'Chase' })
    await client.call('routines.update', {
      routine: 'Chase',
      base,
      procedure: { ...procedure, url: `${origin}/ledger` },
    })
    const replay = { routine: 'Chase', login: 'Billing', approve: 'all' } as const
    const events = await eventsOf((await client.call('routines.run', replay)).runId)
    expect(events.at(-1)).toMatchObject({ state: { status: 'succeeded' } })
    expect(events.find(({ type }) => type === 'picked')).toMatchObject({ total: 2, indexes: [1] })
    expect(notes).toEqual([fixture.PIN])
    const rows = await readFile(join(host.dataFolder, 'files', 'Chase', 'due.csv'), 'utf8')
    expect(rows.match(/LF-2041/g)).toHaveLength(2)
  })
})
