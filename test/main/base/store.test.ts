import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Store } from '#main/base/store/store'
import { DEFAULT_SETTINGS } from '#shared/model/settings'
import { temporaryFolder } from '#test/support/temporary-folder'

const oneMoreStep = (store: Store) => store.settings.update((data) => ({ ...data, maxSteps: data.maxSteps + 1 }))

test('updates made at once all count, and are there after a restart', async () => {
  const folder = await temporaryFolder()
  const store = await Store.open(folder)
  for (let count = 0; count < 10; count++) void oneMoreStep(store)
  await store.close()

  expect((await Store.open(folder)).settings.data).toEqual({ ...DEFAULT_SETTINGS, maxSteps: 110 })
})

test('a failed write leaves memory as it was, and the next one works', async () => {
  const folder = await temporaryFolder()
  const store = await Store.open(folder)
  await mkdir(join(folder, 'settings.json'))

  await expect(oneMoreStep(store)).rejects.toThrow(/Could not save .*settings\.json/)
  expect(store.settings.data.maxSteps).toBe(100)

  await rm(join(folder, 'settings.json'), { recursive: true })
  await oneMoreStep(store)
  expect(store.settings.data.maxSteps).toBe(101)
})

test('never writes what it could not read back', async () => {
  const folder = await temporaryFolder()
  const store = await Store.open(folder)

  await expect(store.settings.update((data) => ({ ...data, maxSteps: 0 }))).rejects.toThrow(/maxSteps/)
  expect((await Store.open(folder)).settings.data).toEqual(DEFAULT_SETTINGS)
})

test('a setting that the file lacks takes its default', async () => {
  const folder = await temporaryFolder()
  await writeFile(join(folder, 'settings.json'), '{"version":1,"data":{"theme":"dark"}}')

  expect((await Store.open(folder)).settings.data).toEqual({ ...DEFAULT_SETTINGS, theme: 'dark' })
})

test.for([
  ['{"version":1,"da', /settings\.json is damaged .*move it away/],
  ['{"version":1,"data":{"theme":"pink"}}', /settings\.json is damaged \(theme: /],
  ['{"version":2,"data":[]}', /settings\.json was written by a newer Wheelhouse/],
] as const)('refuses %s and leaves it untouched', async ([content, message]) => {
  const folder = await temporaryFolder()
  await writeFile(join(folder, 'settings.json'), content)

  await expect(oneMoreStep(await Store.open(folder))).rejects.toThrow(message)
  expect(await readFile(join(folder, 'settings.json'), 'utf8')).toBe(content)
})

test.skipIf(process.platform === 'win32')('only its user can enter a new data folder', async () => {
  const folder = join(await temporaryFolder(), 'new')
  await Store.open(folder)

  expect((await stat(folder)).mode & 0o777).toBe(0o700)
})

test('a run id cannot name a folder elsewhere', async () => {
  const store = await Store.open(await temporaryFolder())

  expect(() => store.runFolder('../..')).toThrow(/UUID/)
})
