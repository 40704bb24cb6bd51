import { randomBytes, randomUUID } from 'node:crypto'
import { mkdir, readdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { pino } from 'pino'
import { create } from 'tar'
import { expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import type { Host } from '#main/host'
import { tableOf } from '#main/spreadsheets/table'
import { SpreadsheetWriter } from '#main/spreadsheets/writer'
import { Client } from '#shared/commands/client'
import { BACKUP_PIECE_BYTES } from '#shared/model/upkeep'
import { temporaryFolder } from '#test/support/temporary-folder'
import { testEngine, waitingRun } from '../api/engine.ts'

const routine = (name: string) => ({
  text: JSON.stringify({
    format: 'wheelhouse-routine',
    version: 1,
    name,
    url: 'https://example.com/',
    steps: [{ kind: 'check', text: 'Hello' }],
  }),
})

async function reopen(host: Host) {
  const engine = await openEngine(host)
  onTestFinished(() => engine.close())
  return new Client(engine.connect())
}

test('a backup has all but the secrets, and takes the place of what another folder holds', async () => {
  const [from, to, folder] = await Promise.all([testEngine(), testEngine(), temporaryFolder()])
  await from.client.call('settings.update', { theme: 'dark', keepRunsDays: 30 })
  await from.client.call('routines.import', routine('Old'))
  await from.client.call('schedules.add', { routine: 'Old', when: 'every day at 9', timeZone: 'UTC' })
  const { token } = await from.client.call('mcp.setup', {})
  const { runId } = await waitingRun(from.client)
  await expect(from.client.call('backup.write', { folder })).rejects.toThrow('A run is under way')
  await from.client.call('runs.stop', { runId })
  const sealed = join('runs', runId, 'checkpoint.sealed')
  const secrets = [join('vault', 'item.json'), sealed, `${sealed}.0a1b2c3d`]
  for (const path of secrets) await writeFile(join(from.host.dataFolder, path), 'marker-secret')
  const { file } = await from.client.call('backup.write', { folder })
  expect(String(gunzipSync(await readFile(file)))).not.toMatch(new RegExp(`marker-secret|${token}`))

  await to.client.call('routines.import', routine('New'))
  await to.client.call('backup.restore', { file })
  expect(await to.client.call('routines.list', {})).toMatchObject([{ name: 'New' }])
  await to.engine.close()
  // As if an earlier start had died halfway.
  const home = to.host.dataFolder
  await mkdir(join(home, 'before-restore-0'))
  await rename(join(home, 'runs'), join(home, 'before-restore-0', 'runs'))

  const client = await reopen(to.host)
  expect(await client.call('routines.list', {})).toMatchObject([{ name: 'Old' }])
  expect(await client.call('runs.list', {})).toMatchObject([{ id: runId, status: 'stopped' }])
  expect(await client.call('settings.get', {})).toMatchObject({ theme: 'dark', keepRunsDays: null })
  expect((await client.call('schedules.list', {})).schedules).toMatchObject([{ isPaused: true }])
  for (const about of [{ runId }, { routine: 'Old' }])
    expect(await client.call('backup.caution', { about })).toContain('would be done again')
  await client.call('routines.import', routine('Later'))
  expect(await client.call('backup.caution', { about: { routine: 'Later' } })).toBeNull()
  const aside = (await readdir(home)).find((name) => name.startsWith('before-restore-2'))!
  expect(await readdir(join(home, aside, 'routines'))).toHaveLength(1)
})

test('rows that waited are in a backup, and go into their file only if they still wait beside it', async () => {
  const [from, folder] = await Promise.all([testEngine(), temporaryFolder()])
  await from.engine.close()
  const [path, lock] = [join(folder, 'names.csv'), join(folder, '~$names.csv')]
  await Promise.all([writeFile(path, 'Name\r\na\r\n'), writeFile(lock, '')])
  const writer = await SpreadsheetWriter.open(from.host.dataFolder, pino({ enabled: false }))
  await writer.write(path, { mode: 'append', table: tableOf([{ Name: 'b' }]) })
  await writer.close()
  const engine = await openEngine(from.host)
  const { file } = await new Client(engine.connect()).call('backup.write', { folder })
  await engine.close()
  await rm(lock)

  async function restore() {
    const to = await testEngine()
    await to.client.call('backup.restore', { file })
    await to.engine.close()
    await (await openEngine(to.host)).close()
    expect(await readFile(path, 'utf8')).toBe('Name\r\na\r\nb\r\n')
    return join(to.host.dataFolder, 'files', 'Restored rows', '1 names.csv')
  }
  await restore()
  expect(await readFile(await restore(), 'utf8')).toContain('Name\r\nb\r\n')
})

test('what is no backup, is cut off or is too new changes nothing, and no link or secret is taken from one', async () => {
  const [{ client, host }, folder] = await Promise.all([testEngine(), temporaryFolder()])
  const file = join(folder, 'given.tar.gz')
  const restore = () => client.call('backup.restore', { file })
  async function pack(wheelhouse: string, ...more: string[]) {
    const data = { wheelhouse, writtenAt: new Date().toISOString() }
    await writeFile(join(folder, 'backup.json'), JSON.stringify({ version: 1, data }))
    await create({ file, cwd: folder, gzip: true }, ['backup.json', ...more])
  }
  await expect(restore()).rejects.toThrow('no such file')
  await writeFile(file, 'name,city\n'.repeat(200))
  await expect(restore()).rejects.toThrow('cannot be read as a backup')
  await pack('1.10.0')
  await expect(restore()).rejects.toThrow('Update Wheelhouse')
  await pack('1.2.3')
  await writeFile(file, (await readFile(file)).subarray(0, -20))
  await expect(restore()).rejects.toThrow('cannot be read as a backup')
  expect((await readdir(host.dataFolder)).join()).not.toContain('restore')

  await writeFile(join(folder, 'mcp.json'), '{}')
  await symlink(folder, join(folder, 'runs'), 'junction')
  await pack('1.2.3', 'mcp.json', 'runs')
  await restore()
  expect(await readdir(join(host.dataFolder, 'restore.waiting'))).toEqual([
    'backup.json',
    'restore.json',
    'schedules.json',
    'settings.json',
  ])
})

test('a backup goes to a client and back in pieces, and its restore is seen and cancelled', async () => {
  const { client, engine, host } = await testEngine()
  await client.call('routines.import', routine('Old'))
  await writeFile(join(host.dataFolder, 'runs', 'picture.jpg'), randomBytes(2 * BACKUP_PIECE_BYTES))
  const [uploadId, statuses] = [randomUUID(), client.watch('upkeep.status', {})]
  let [file, offset] = ['', 0]
  for await (const { base64 } of client.watch('backup.download', {})) {
    file = (await client.call('backup.upload', { uploadId, offset, base64 })).file
    offset += Buffer.byteLength(base64, 'base64')
  }
  await client.call('routines.import', routine('New'))
  await client.call('backup.restore', { file })
  expect((await statuses.next()).value).toMatchObject({ pendingRestore: { vault: null } })

  expect(await client.call('backup.cancelRestore', {})).toBe(true)
  expect((await statuses.next()).value).toMatchObject({ pendingRestore: null })
  expect(await readdir(join(host.dataFolder, 'backup.scratch'))).toEqual([])
  await engine.close()
  expect(await (await reopen(host)).call('routines.list', {})).toHaveLength(2)
})
