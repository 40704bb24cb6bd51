import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { changingSite, click, type } from '#test/main/routines/interpreter/routine-engine'
import { inTurn } from '#test/main/runs/run-engine'
import { serveDecider } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { terminal } from './command.ts'

const form = (label: string) =>
  `<form onsubmit="report(note.value); return false"><label>${label} <input name=note></label><button>Save</button></form>`

/** With `serve` running, the commands share one engine and one browser. */
async function servedTerminal() {
  const shell = await terminal()
  await shell.wheelhouse(['serve', '--json']).printed('listening')
  async function runJson(...args: string[]) {
    const command = shell.wheelhouse([...args, '--json'])
    const { code } = await command.exited
    return { code, runId: String(command.lines()[0]?.runId), finished: command.lines().at(-1) }
  }
  return { ...shell, runJson, does: (...args: string[]) => shell.wheelhouse(args).exited }
}

test('a run is saved, replays with other values and no model, and heals only when it is given a decider', async () => {
  const { does, runJson } = await servedTerminal()
  const site = await changingSite(form('Note'))
  const agent = await serveDecider(inTurn(click('#missing'), type('input', 'Call Acme'), click('button')))
  const { runId } = await runJson('run', '--goal', 'Note it', '--url', site.url, '--decider', agent.url)

  const save = (param: string) => does('routine', 'save', runId, '--name', 'notes', '--param', param)
  expect(await save('customer=Initech')).toMatchObject({ code: 2, stderr: expect.stringContaining('No step uses') })
  expect(await save('customer=Acme')).toMatchObject({ code: 0, stdout: expect.stringContaining('Saved "notes"') })

  const replay = (...flags: string[]) => runJson('routine', 'run', 'notes', ...flags)
  expect(await replay('--param', 'customer=A=B & Co')).toMatchObject({
    code: 0,
    finished: { event: 'finished', status: 'succeeded', usage: { modelCalls: 0 } },
  })
  expect(site.reports).toEqual(['Call Acme', 'Call A=B & Co'])

  const staging = await serveSite({ '/': form('Note') })
  await does('environment', 'set', 'staging', `app=${staging.url}`)
  site.change(form('What to remember'))
  const healer = await serveDecider(() => type('input', 'Something else'))
  const [lost, healed, staged] = await Promise.all([
    replay(),
    replay('--decider', healer.url),
    replay('--environment', 'staging'),
  ])
  expect(lost).toMatchObject({
    code: 1,
    finished: { status: 'failed', error: expect.stringContaining('"Note"'), usage: { modelCalls: 0 } },
  })
  expect(healed).toMatchObject({
    code: 0,
    finished: { usage: { modelCalls: 1 }, fixes: { found: [expect.any(String)] } },
  })
  expect(staged).toMatchObject({ code: 0 })
  expect([site.reports.slice(2), staging.reports]).toEqual([['Call Acme'], ['Call Acme']])

  expect(await does('routine', 'accept', healed.runId)).toMatchObject({ stdout: 'Saved version 2 of "notes".\n' })
  expect(await does('routine', 'accept', healed.runId)).toMatchObject({ code: 2 })
  expect((await does('routine', 'show', 'notes')).stdout).toContain('What to remember')
})

test('a routine goes through a file without a password, and bad usage exits 2 with no events', async () => {
  const { cwd, does } = await servedTerminal()
  const yaml = `format: wheelhouse-routine\nversion: 1\nname: Paid\nurl: http://ada:marker-pw@127.0.0.1:1/
parameters: [{ name: day, type: date }]\nsteps: [{ kind: check, text: "Paid on {{day}}" }]\n`
  await writeFile(join(cwd, 'powershell.yaml'), `\uFEFF${yaml.replaceAll('\n', '\r\n')}`, 'utf16le')
  await writeFile(join(cwd, 'latin.yaml'), yaml.replace('Paid', 'Payé'), 'latin1')
  expect(await does('routine', 'import', 'powershell.yaml')).toMatchObject({ code: 0 })
  await does('routine', 'export', 'paid', '--out', 'paid.yaml')
  expect(await readFile(join(cwd, 'paid.yaml'), 'utf8')).not.toContain('marker-pw')
  expect((await does('routine', 'import', 'paid.yaml')).stdout).toContain('Imported "Paid 2"')

  const refusals = [
    [['run', 'unpaid'], 'There is no routine "unpaid"'],
    [['run', 'paid'], 'Input "day": It needs a value'],
    [['run', 'paid', '--param', 'day=03/04/2026'], 'can mean 3 April 2026 or 4 March 2026'],
    [['run', 'paid', '--param', 'day'], 'NAME=VALUE'],
    [['save', 'last', '--name', 'other'], 'There is no run last'],
    [['import', 'latin.yaml'], 'Save it as UTF-8'],
  ] as const
  const outcomes = await Promise.all(refusals.map(([args]) => does('routine', ...args, '--json')))
  expect(outcomes).toEqual(
    refusals.map(([, problem]) => ({ code: 2, stdout: '', stderr: expect.stringContaining(problem) })),
  )
})
