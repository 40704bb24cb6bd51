import { mkdirSync, writeFileSync } from 'node:fs'
import { appendFile, copyFile, open, readFile, rename, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FolderStart } from '#shared/model/triggers'
import { isMeant } from '#main/automation/triggers/folder/names'
import { Procedure } from '#shared/model/routines'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { restartableEngine, serveChore } from '../chore.ts'
import { HandClock } from '../hand-clock.ts'

async function watching() {
  const clock = new HandClock('2026-06-01T09:00Z')
  const running = await restartableEngine(clock)
  const folder = join(await temporaryFolder(), 'inbox')
  mkdirSync(folder)
  const trigger = async () => (await running.client.call('triggers.list', {})).triggers[0]!
  const pass = (seconds: number) => clock.runTo(new Date(clock.now() + seconds * 1000).toISOString())
  return {
    running,
    folder,
    trigger,
    pass,
    at: (name: string) => join(folder, name),
    /** Lets what has landed become quiet, and run. */
    settle: async () => {
      await pass(14)
      await expect
        .poll(trigger)
        .toSatisfy(({ queued, last }) => queued === 0 && !['queued', 'running'].includes(last?.status))
    },
  }
}

test('a file starts its routine once, when it is whole, whatever happens to it or to its folder', async () => {
  const { running, folder, trigger, pass, at, settle } = await watching()
  const { url, reports } = await serveSite({
    '/': `<label>File <input type="file" onchange="this.files[0].text().then(report)"></label>`,
  })
  const target = { role: 'button', name: 'File', nameFrom: 'label', tag: 'input', type: 'file' }
  const steps = [
    { id: '1', kind: 'action', action: { type: 'upload', files: ['{{scan}}'] }, target },
    { id: '2', kind: 'write', folder, file: 'log.csv', rows: { File: '{{scan}}' } },
  ]
  const procedure = Procedure.parse({ url, parameters: [{ name: 'scan', type: 'file' }], steps })
  await running.client.call('routines.create', { name: 'Scan', procedure })
  await writeFile(at('old.txt'), 'old')
  const start = { kind: 'folder', folder, input: 'scan' } as const
  const { id: triggerId } = await running.client.call('triggers.add', { routine: 'Scan', start, approve: 'all' })

  await writeFile(at('slow.txt'), 'one ')
  await writeFile(at('empty.txt'), '')
  await writeFile(at('cut.pdf'), '%PDF-1.4 and no end')
  await writeFile(at('b.txt.crdownload'), 'two')
  await pass(8)
  await appendFile(at('slow.txt'), 'whole')
  await pass(8)
  expect(await trigger()).toMatchObject({ last: null, queued: 0 })
  await rename(at('b.txt.crdownload'), at('b.txt'))
  await settle()
  expect(reports).toEqual(['one whole', 'two'])
  expect(await readFile(at('log.csv'), 'utf8')).toContain(at('b.txt'))

  await utimes(at('old.txt'), 1, 1)
  await rename(at('slow.txt'), at('renamed.txt'))
  await copyFile(at('b.txt'), at('b (1).txt'))
  await settle()
  expect((await trigger()).arriving.sort()).toEqual(['cut.pdf', 'empty.txt'])
  expect((await trigger()).failedFiles).toMatchObject([
    { file: 'b (1).txt', reason: expect.stringContaining('same contents') },
  ])
  await running.client.call('triggers.dismissFile', { triggerId, file: 'b (1).txt' })

  await rename(folder, `${folder} away`)
  await pass(4)
  expect((await trigger()).problem).toContain('There is no folder')
  await rename(`${folder} away`, folder)
  await pass(2)
  await expect
    .poll(() => running.host.notify.mock.calls.map(([{ title }]) => title))
    .toEqual(['"Scan" did not start for 1 file', '"Scan" cannot start', '"Scan" can start again'])
  await running.restart(() => writeFileSync(at('b.txt'), 'three'))
  await settle()
  expect(reports).toEqual(['one whole', 'two', 'three'])
  expect(await trigger()).toMatchObject({ last: { file: 'b.txt', status: 'succeeded' }, failedFiles: [] })

  const { file } = await running.client.call('backup.write', { folder: await temporaryFolder() })
  await writeFile(at('later.txt'), 'four')
  await settle()
  await running.client.call('backup.restore', { file })
  await running.restart()
  await running.client.call('triggers.setPaused', { triggerId, isPaused: false })
  await pass(2)
  await writeFile(at('fresh.txt'), 'five')
  await settle()
  expect(reports).toEqual(['one whole', 'two', 'three', 'four', 'five'])
  expect((await trigger()).failedFiles).toMatchObject([
    { file: 'later.txt', reason: expect.stringContaining('backup') },
  ])
})

test('the rows of a file run as a batch, none twice, and a file that raises a question waits to be tried again', async () => {
  const { running, folder, trigger, at, settle } = await watching()
  const { client } = running
  const { routine, reports } = await serveChore()
  await client.call('routines.create', routine)
  await writeFile(at('monday.csv'), 'customer\nAcme')
  const start = { kind: 'folder', folder, includesExisting: true } as const
  const { id: triggerId } = await client.call('triggers.add', { routine: 'Debts', start })
  await settle()
  const batchId = (await trigger()).last!.batch!.id
  const { fileName, base64 } = await client.call('batches.export', { batchId, format: 'csv' })
  await writeFile(at(fileName), base64, 'base64')
  await writeFile(at('tuesday.csv'), 'client,town\nAcme,Rome\nGlobex,Oslo')
  await settle()
  expect((await trigger()).failedFiles).toMatchObject([
    { file: 'tuesday.csv', reason: expect.stringContaining('customer') },
  ])

  const reading = { columns: { customer: 'client' } }
  await client.call('triggers.change', { triggerId, start: { ...start, reading } })
  await client.call('triggers.retryFile', { triggerId, file: 'tuesday.csv' })
  await settle()
  expect(reports).toEqual(['Acme', 'Globex'])
  expect(await client.call('batches.list', { routine: 'Debts' })).toHaveLength(2)
  expect(await trigger()).toMatchObject({
    failedFiles: [],
    last: { batch: { counts: { succeeded: 1, doneBefore: 1 } } },
  })
})

test.runIf(process.platform === 'linux')(
  'a file that is still open for writing waits, however long the pause',
  async () => {
    const { running, folder, trigger, pass, at } = await watching()
    await running.client.call('routines.create', (await serveChore()).routine)
    await running.client.call('triggers.add', { routine: 'Debts', start: { kind: 'folder', folder } })
    const file = await open(at('slow.csv'), 'w')
    await file.write('no such column\nAc')
    await pass(14)
    expect(await trigger()).toMatchObject({ arriving: ['slow.csv'], last: null })
    await file.close()
    await pass(2)
    expect(await trigger()).toMatchObject({ arriving: [], last: { file: 'slow.csv' } })
  },
)

test('a pattern is names or types, in any case, and never takes a temporary file', () => {
  const start = FolderStart.parse({ kind: 'folder', folder: '~', pattern: 'orders-??*.csv, .PDF, xlsx' })
  const names = ['Orders-12.CSV', 'a.pdf', 'b.xlsx', 'orders-1.csv', '~$b.xlsx', '.a.pdf', 'a.pdf.part', 'pdf']
  expect(names.filter((name) => isMeant(name, start))).toEqual(names.slice(0, 3))
})

test('a row that the site refuses fails, and does not keep the rest of its file waiting', async () => {
  const { running, folder, trigger, at, settle } = await watching()
  const { routine } = await serveChore()
  const { url, reports } = await serveSite({
    '/': `<label>Customer <input id=who></label>
      <button onclick="who.value === 'Nobody' ? fetch('/refuse', { method: 'POST' }) : store(who.value)">Look up</button>`,
    '/refuse': (_, response) => response.writeHead(422).end(),
  })
  await running.client.call('routines.create', { ...routine, procedure: { ...routine.procedure, url } })
  await writeFile(at('monday.csv'), 'customer\nNobody\nAcme')
  const start = { kind: 'folder', folder, includesExisting: true } as const
  await running.client.call('triggers.add', { routine: 'Debts', start, approve: 'all' })
  await settle()
  expect(reports).toEqual(['Acme'])
  expect(await trigger()).toMatchObject({ last: { status: 'failed' } })
})
