import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openLog } from '#main/base/store/log'
import { Redactor } from '#main/secrets/redactor'
import { temporaryFolder } from '#test/support/temporary-folder'

test('hides secrets in messages, fields and errors', async () => {
  const folder = await temporaryFolder()
  const secret = 'marker "quoted" secret'
  const redactor = new Redactor()
  redactor.add(secret)
  const file = openLog(folder, (line) => redactor.text(line))
  file.log.error({ err: new Error(secret), field: secret }, `typed ${secret}`)
  await file.close()

  const line = await readFile(join(folder, 'engine.log'), 'utf8')
  expect(line).not.toContain('marker')
  expect(JSON.parse(line)).toMatchObject({ msg: 'typed [secret]', field: '[secret]', err: { message: '[secret]' } })
})

test('stays JSON when a secret looks like a number or like punctuation', async () => {
  const folder = await temporaryFolder()
  const redactor = new Redactor()
  for (const secret of ['4711', '","msg":"']) redactor.add(secret)
  const file = openLog(folder, (line) => redactor.text(line))
  file.log.info({ port: 4711, code: '4711' }, 'Started')
  await file.close()

  const line = await readFile(join(folder, 'engine.log'), 'utf8')
  expect(JSON.parse(line)).toMatchObject({ port: 4711, code: '[secret]', msg: 'Started' })
})

test('keeps two files, of bounded size', async () => {
  const folder = await temporaryFolder()
  const file = openLog(folder, (line) => line)
  for (let count = 0; count < 75; count++) file.log.info('x'.repeat(100_000))
  await file.close()

  const names = await readdir(folder)
  expect(names).toEqual(['engine.log', 'engine.log.1'])
  for (const name of names) expect((await stat(join(folder, name))).size).toBeLessThan(2_300_000)
})
