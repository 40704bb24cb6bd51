import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findOwner, takeLock } from '#main/base/store/lock'
import { temporaryFolder } from '#test/support/temporary-folder'

const ADDRESS = { url: 'http://127.0.0.1:2', token: 'ours' }

async function contender() {
  const child = fork(join(import.meta.dirname, 'contender.ts'), { execArgv: [] })
  onTestFinished(() => void child.kill('SIGKILL'))
  await once(child, 'message')
  return child
}

/** The process id of the owner, as that contender sees it. */
async function contend(child: ChildProcess, folder: string) {
  child.send(folder)
  return (await once(child, 'message'))[0] as number
}

async function leaveDeadLocks(...folders: string[]) {
  const child = await contender()
  for (const folder of folders) await contend(child, folder)
  child.kill('SIGKILL')
  await once(child, 'exit')
}

async function take(folder: string) {
  const claim = await takeLock(folder, ADDRESS)
  if ('owner' in claim) throw new Error(`Process ${claim.owner.pid} has the lock`)
  onTestFinished(() => claim.lock.release())
  return claim.lock
}

test('tells others where the owner is, and leaves nothing when released', async () => {
  const folder = await temporaryFolder()
  const lock = await take(folder)

  expect(await findOwner(folder)).toMatchObject({ ...ADDRESS, pid: process.pid })
  expect(await takeLock(folder, { ...ADDRESS, token: 'theirs' })).toMatchObject({ owner: ADDRESS })

  await lock.release()
  expect(await findOwner(folder)).toBeNull()
  expect(await readdir(folder)).toEqual([])
})

test('takes over from a dead owner whose process id is in use again', async () => {
  const folder = await temporaryFolder()
  await leaveDeadLocks(folder)
  const record = join(folder, 'lock', (await readdir(join(folder, 'lock')))[0]!)
  await writeFile(record, JSON.stringify({ ...JSON.parse(await readFile(record, 'utf8')), pid: process.pid }))

  expect(await findOwner(folder)).toBeNull()
  await (await take(folder)).release()
  expect(await readdir(folder)).toEqual([])
})

test('takes over a record that a power cut left empty', async () => {
  const folder = await temporaryFolder()
  await mkdir(join(folder, 'lock'))
  await writeFile(join(folder, 'lock', 'old.json'), '')
  await take(folder)

  expect(await findOwner(folder)).toMatchObject(ADDRESS)
})

test.skipIf(process.platform === 'win32')('never robs an owner that is suspended', async () => {
  const folder = await temporaryFolder()
  const child = await contender()
  await contend(child, folder)
  child.kill('SIGSTOP')

  expect(await takeLock(folder, ADDRESS)).toMatchObject({ owner: { pid: child.pid } })
})

test('of several processes that find a dead owner together, one wins and the rest are told who', async () => {
  const root = await temporaryFolder()
  const folders = Array.from({ length: 25 }, (_, round) => join(root, String(round)))
  await leaveDeadLocks(...folders)
  const contenders = await Promise.all(Array.from({ length: 4 }, contender))

  for (const folder of folders) {
    const owners = await Promise.all(contenders.map((child) => contend(child, folder)))
    expect(new Set(owners)).toEqual(new Set([(await findOwner(folder))!.pid]))
  }
})

test('works in a folder whose path is too long for a socket', async () => {
  const folder = join(await temporaryFolder(), 'long'.repeat(30))
  await take(folder)

  expect(await findOwner(folder)).toMatchObject(ADDRESS)
})
