import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { digestOfCell } from '#main/automation/batches/rows/row-identity'
import { realKeychain } from '#test/support/keyring'
import { leaksIn } from '#test/support/leaks'
import { serveSite } from '#test/support/site'
import { clickOn, procedureOf, typeInto } from '../routines/procedures.ts'
import { vaultEngine } from '../runs/run-engine.ts'
import { restartableEngine } from './chore.ts'

const PAGE = `<input id=u aria-label=User><input id=w aria-label=Wort style="-webkit-text-security: disc">
  <button onclick="report(u.value + ' ' + w.value)">Add</button>`
const FILE =
  'user,wort,old password\n/a?sig=a1b2c3d4e5f6,Zq7k-first-1,Jq4w-unused-0\nbo,Wk3x-second-2,\nbo,Vx9j-third-3,'

test('a secret column is in no file and no result, and its rows are still known, also from the exported results', async (context) => {
  const { client, written } = await vaultEngine(context)
  const site = await serveSite({ '/': PAGE })
  const steps = [typeInto('User', '{{user}}'), typeInto('Wort', '{{wort}}'), clickOn('Add')]
  const procedure = procedureOf(steps, { url: site.url, parameters: [{ name: 'user' }, { name: 'wort' }] })
  await client.call('routines.create', { name: 'Chore', procedure })
  async function run(base64: string, leftOut: number[] = []) {
    const { batchId } = await client.call('batches.start', { routine: 'Chore', fileName: 'a.csv', base64, leftOut })
    for await (const { batch } of client.watch('batches.watch', { batchId })) if (batch.status !== 'running') break
    return batchId
  }
  const leaks = (text: string) =>
    ['Zq7k-first', 'Wk3x-second', 'Vx9j-third', 'Jq4w-unused'].flatMap((each) => leaksIn(text, each))

  // Only the first row's run shows that the field is a secret one.
  const batchId = await run(btoa(FILE), [4])
  expect(leaks(await written())).toEqual([])
  expect(await written()).not.toContain(digestOfCell('Zq7k-first-1'))
  const results = await client.call('batches.export', { batchId, format: 'csv' })
  await run(results.base64)
  await run(btoa(FILE))
  const mended = await client.call('batches.preview', {
    routine: 'Chore',
    fileName: 'c.csv',
    base64: btoa(atob(results.base64).replace('"bo"', '"ben"')),
  })
  expect(mended.rows[1]).toMatchObject({ values: { user: 'ben' }, problems: [] })
  expect(site.reports).toEqual(['/a?sig=a1b2c3d4e5f6 Zq7k-first-1', 'bo Wk3x-second-2', 'bo Vx9j-third-3'])

  const preview = await client.call('batches.preview', {
    routine: 'Chore',
    fileName: 'b.csv',
    base64: btoa('user,wort\nbo,Another-4\ncy,[secret]\ndi, Padded-5 '),
  })
  expect(preview.rows).toMatchObject([
    { values: { wort: '[secret]' }, earlier: null, problems: [] },
    { problems: [expect.stringContaining('Write it in again')] },
    { problems: [expect.stringContaining('ends with a space')] },
  ])
  expect(leaks(atob(results.base64) + (await written()))).toEqual([])
})

test("a key in a batch's start address reaches the site for every row, and is sealed, also where it was stored plain", async (context) => {
  const running = await restartableEngine()
  const { dataFolder } = running.host
  await realKeychain(context, dataFolder)
  const site = await serveSite({ '/': `<input aria-label=User><button onclick="report(location.search)">Add</button>` })
  const steps = [typeInto('User', '{{user}}'), clickOn('Add')]
  const procedure = procedureOf(steps, { url: site.url, parameters: [{ name: 'user' }] })
  await running.client.call('routines.create', { name: 'Chore', procedure })
  async function run(csv: string, options: object) {
    const source = { routine: 'Chore', fileName: 'a.csv', base64: btoa(csv) }
    const { batchId } = await running.client.call('batches.start', { ...source, options })
    for await (const { batch } of running.client.watch('batches.watch', { batchId }))
      if (batch.status !== 'running') return batch
    throw new Error('The stream ended')
  }

  const key = 'Zq7k-key-4411x'
  const { id, options } = await run('user\nada', { url: `${site.url}?api_key=${key}` })
  await run('user\nbo', options)
  expect(site.reports).toEqual([`?api_key=${key}`, `?api_key=${key}`])
  const files = [join(dataFolder, 'batches.json'), join(dataFolder, 'batches', id, 'rows.json')]
  const leaks = () => files.flatMap((file) => leaksIn(readFileSync(file, 'utf8'), key))
  expect(leaks()).toEqual([])

  await running.restart(() => {
    for (const file of files) writeFileSync(file, readFileSync(file, 'utf8').replaceAll('[secret]', key))
    expect(leaks()).not.toEqual([])
  })
  expect(leaks()).toEqual([])

  const model = { provider: 'openai-compatible', name: 'any', baseUrl: `${site.url}?api_key=${key}` } as const
  await expect(running.client.call('settings.update', { model })).rejects.toThrow('give it as the API key')
})
