import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { EngineLink } from '#main/api/transport/connect'
import { findOwner } from '#main/base/store/lock'
import type { Host } from '#main/host'
import { Client } from '#shared/commands/client'
import { testHost } from './engine.ts'

function linkTo(host: Host) {
  const link = new EngineLink(host)
  onTestFinished(() => link.close())
  return link
}

test('works through the owner, and takes over when it has gone', async () => {
  const host = await testHost()
  const [first, second] = [linkTo(host), linkTo(host)]
  const owner = new Client(await first.connect())
  const guest = new Client(await second.connect())
  await guest.call('settings.update', { theme: 'dark' })
  expect(second.engine).toBeNull()
  expect(await owner.call('settings.get', {})).toMatchObject({ theme: 'dark' })

  const closing = first.close()
  await Promise.all([owner.closed, guest.closed])
  expect(await new Client(await second.connect()).call('settings.get', {})).toMatchObject({ theme: 'dark' })
  expect(second.engine).not.toBeNull()
  await closing
})

test('of links that connect together, one owns the folder and all are answered', async () => {
  const host = await testHost()
  const links = [linkTo(host), linkTo(host), linkTo(host)]
  const channels = await Promise.all([...links, ...links].map((link) => link.connect()))

  expect(links.filter(({ engine }) => engine)).toHaveLength(1)
  for (const channel of channels) expect(await new Client(channel).call('runs.list', {})).toEqual([])
})

test('an engine that cannot start says why, and gives the folder up', async () => {
  const host = await testHost()
  await mkdir(host.dataFolder)
  await writeFile(join(host.dataFolder, 'runs'), 'A file, where the folder should be')

  await expect(linkTo(host).connect()).rejects.toThrow(join(host.dataFolder, 'runs'))
  expect(await findOwner(host.dataFolder)).toBeNull()
})
