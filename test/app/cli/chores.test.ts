import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeRoutineFile } from '#main/routines/export/routine-file'
import { Parameter } from '#shared/model/routines'
import type { Schedule } from '#shared/model/schedules'
import { serveChore } from '../../main/automation/chore.ts'
import { terminal } from './command.ts'

async function withRoutine(chore?: Parameters<typeof serveChore>[0]) {
  const { cwd, wheelhouse } = await terminal()
  const { routine, reports } = await serveChore(chore)
  routine.procedure.parameters.push(Parameter.parse({ name: 'due', type: 'date', default: 'today' }))
  await writeFile(join(cwd, 'routine.yaml'), writeRoutineFile(routine))
  await wheelhouse(['serve', '--json']).printed('listening')
  const command = (...args: string[]) => wheelhouse(args).exited
  await command('routine', 'import', 'routine.yaml')
  return { cwd, reports, command }
}

test('a batch asks about its dates, exits with 1 for a failed row, and retries only that', async () => {
  const { cwd, reports, command } = await withRoutine({ downAt: [2] })
  await writeFile(join(cwd, 'rows.csv'), 'Company;Due\r\n007;01/02/2026\r\nAcme;02/02/2026\r\n')
  const batch = (...flags: string[]) =>
    command('routine', 'batch', 'Debts', 'rows.csv', '--column', 'customer=Company', ...flags)

  expect(await batch()).toMatchObject({ code: 2, stderr: expect.stringContaining('--date-order dmy') })
  expect(await batch('--date-order', 'dmy')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('✗ Row 3 failed'),
  })
  expect(await batch('--retry-failed', '--out', 'results.csv')).toMatchObject({ code: 0 })
  expect(reports).toEqual(['007', 'Acme'])
  expect(await readFile(join(cwd, 'results.csv'), 'utf8')).toContain('"007","01/02/2026","succeeded"')

  // Mended by a spreadsheet, which writes the dates in its own way.
  await writeFile(join(cwd, 'rows.csv'), 'Due,Company\n2026-02-03,Bolt\n2026-02-02,Acme\n2026-02-04,\n')
  const resumed = await command('routine', 'batch', 'Debts', 'rows.csv', '--resume', '--skip-problems')
  expect(resumed).toMatchObject({ code: 0, stdout: expect.stringMatching(/Left out: row 3\. Done on /) })
  const [id] = (await command('batch', 'list', 'Debts')).stdout.split(' ')
  expect(await command('batch', 'correct', id!, '4', '--param', 'customer=Cogs')).toMatchObject({ code: 0 })
  expect(await batch()).toMatchObject({ code: 0, stdout: expect.stringContaining('every row was done before') })
  expect(reports).toEqual(['007', 'Acme', 'Bolt', 'Cogs'])
})

test('a schedule is added in plain words, changed, paused and removed', async () => {
  const { command } = await withRoutine()
  const flags = ['--time-zone', 'Asia/Tokyo', '--param', 'customer=Acme', '--json']
  const { stdout, stderr } = await command('schedule', 'add', 'Debts', ...'every 29 February at 9'.split(' '), ...flags)
  expect(stderr).toMatch(/^due: "[\d-]+" \(its default/)
  const { id, next } = JSON.parse(stdout) as Schedule
  expect(next[0]).toMatch(/-02-29T00:00/)
  const changed = await command('schedule', 'change', id, '--param', 'Customer=Bolt', '--json')
  expect(changed.stdout).toContain('"values":{"Customer":"Bolt"}')
  await command('schedule', 'pause', id)
  expect((await command('schedule', 'list')).stdout).toContain('Paused.')
  expect(await command('schedule', 'remove', id)).toMatchObject({ code: 0 })
})
