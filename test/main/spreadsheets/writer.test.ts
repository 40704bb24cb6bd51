import { existsSync } from 'node:fs'
import { readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pino } from 'pino'
import { expect, onTestFinished, test } from 'vitest'
import { tableOf } from '#main/spreadsheets/table'
import { SpreadsheetWriter } from '#main/spreadsheets/writer'
import { temporaryFolder } from '#test/support/temporary-folder'

const adding = (...names: string[]) => ({ mode: 'append' as const, table: tableOf(names.map((Name) => ({ Name }))) })
const namesIn = async (path: string) => (await readFile(path, 'utf8')).trim().split('\r\n').slice(1)

async function setUp() {
  const [data, folder] = [await temporaryFolder(), await realpath(await temporaryFolder())]
  async function open() {
    const writer = await SpreadsheetWriter.open(data, pino({ enabled: false }))
    onTestFinished(() => writer.close())
    return writer
  }
  return { data, folder, open, path: join(folder, 'names.csv') }
}

test('rows wait beside a file that is open, and go in once it is closed, also after a restart', async () => {
  const { folder, open, path } = await setUp()
  const writer = await open()
  await Promise.all(['a', 'b'].map((name) => writer.write(path, adding(name))))
  await writeFile(join(folder, '~$names.csv'), '')

  await writer.write(path, adding('c'))
  const { waitsIn } = await writer.write(path, adding('d'))
  expect([(await namesIn(path)).sort(), await namesIn(waitsIn!)]).toEqual([
    ['a', 'b'],
    ['c', 'd'],
  ])

  await writer.close()
  await rm(join(folder, '~$names.csv'))
  await (await open()).close()
  expect((await namesIn(path)).sort()).toEqual(['a', 'b', 'c', 'd'])
  expect(await readdir(folder)).toEqual(['names.csv'])
})

test.for([true, false])('a crash on either side of the rename adds a row once (before it: %s)', async (isBefore) => {
  const { data, folder, open, path } = await setUp()
  const draft = join(folder, '.draft.part')
  await writeFile(path, 'Name\r\na\r\n')
  await writeFile(isBefore ? draft : path, 'Name\r\na\r\nb\r\n')
  const receipt = { work: 'w', runId: 'r', place: 'p', rows: ['b'] }
  const ledger = { waiting: [{ ...adding('b'), path, draft }], receipts: [{ ...receipt, path, at: Date.now() }] }
  await writeFile(join(data, 'spreadsheets.json'), JSON.stringify({ version: 1, data: ledger }))

  const delivery = await (await open()).write(path, adding('b'), { ...receipt, isLive: () => true })
  expect([delivery, await namesIn(path), existsSync(draft)]).toEqual([{ addedBefore: 1 }, ['a', 'b'], false])
})
