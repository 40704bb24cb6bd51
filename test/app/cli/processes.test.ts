import { execFileSync } from 'node:child_process'
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { heldScript, terminal } from './command.ts'

const hasSignals = process.platform !== 'win32'
const isLinux = process.platform === 'linux'

async function heldRun(shell: Awaited<ReturnType<typeof terminal>>) {
  const { script, asked, finish } = heldScript()
  const command = await shell.run(script)
  await asked
  return { ...command, finish, enginePid: (await shell.owner())!.pid }
}

test("the first command exits while a second's run goes on in its engine", async () => {
  const shell = await terminal()
  const first = await heldRun(shell)
  const second = await heldRun(shell)
  expect(second.enginePid).toBe(first.enginePid)

  first.finish()
  expect(await first.exited).toMatchObject({ code: 0 })
  expect(await shell.statuses()).toEqual(['running', 'succeeded'])

  second.finish()
  expect(await second.exited).toMatchObject({ code: 0 })
  expect(await shell.survivors(first.enginePid)).toEqual([])
  expect(await shell.owner()).toBeNull()
})

test('commands that arrive as engines start and end are all answered', async () => {
  const shell = await terminal()
  const twice = async () => [await shell.statuses(), await shell.statuses()]

  expect(await Promise.all([twice(), twice(), twice()])).toEqual(Array(3).fill([[], []]))
  expect(await shell.owner()).toBeNull()
})

test.runIf(hasSignals).for(['SIGINT', 'SIGTERM'] as const)(
  '%s stops the run, and finished is still last',
  async (signal) => {
    const shell = await terminal()
    const command = await heldRun(shell)
    command.child.kill(signal)

    expect(await command.exited).toMatchObject({ code: 1 })
    expect(command.lines().at(-1)).toMatchObject({ event: 'finished', status: 'stopped' })
    expect(await shell.survivors(command.enginePid)).toEqual([])
  },
)

test("a killed command's run is interrupted, and its engine ends", async () => {
  const shell = await terminal()
  const command = await heldRun(shell)
  command.child.kill('SIGKILL')

  await expect.poll(shell.owner).toBeNull()
  await expect.poll(() => shell.survivors(command.enginePid)).toEqual([])
  expect(await shell.statuses()).toEqual(['interrupted'])
})

test('when the engine is killed the command fails, the browser ends, and the next command takes over', async () => {
  const shell = await terminal()
  const command = await heldRun(shell)
  process.kill(command.enginePid, 'SIGKILL')

  expect(await command.exited).toMatchObject({ code: 1 })
  expect(command.lines().at(-1)).toMatchObject({
    event: 'finished',
    status: 'failed',
    error: expect.stringMatching(/lost/),
  })
  expect(await shell.statuses()).toEqual(['interrupted'])
  await expect.poll(() => shell.survivors(command.enginePid)).toEqual([])
})

test('an engine that cannot start tells the command why', async () => {
  const shell = await terminal()
  await mkdir(shell.home)
  await writeFile(join(shell.home, 'vault'), 'A file where a folder must go')

  expect(await shell.wheelhouse(['runs', 'list']).exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(join(shell.home, 'vault')),
  })
})

test.runIf(hasSignals)('serve owns the folder and serves commands until it is signalled', async () => {
  const shell = await terminal()
  const serve = shell.wheelhouse(['serve', '--json'])
  const { url, token } = (await serve.printed('listening')) as unknown as { url: string; token: string }
  expect(await shell.wheelhouse(['serve', '--port', new URL(url).port]).exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Another Wheelhouse (process ${serve.child.pid}`),
  })

  expect(await shell.statuses()).toEqual([])
  const command = await heldRun(shell)
  const response = await fetch(`${url}/api/runs.list`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
  })
  expect(await response.json()).toMatchObject([{ status: 'running' }])

  serve.child.kill('SIGTERM')
  expect(await serve.exited).toMatchObject({ code: 0, stderr: '' })
  expect(await command.exited).toMatchObject({ code: 1 })
  expect(command.lines().at(-1)).toMatchObject({ event: 'finished', status: 'failed' })
  expect(await shell.survivors(serve.child.pid!)).toEqual([])
})

test.runIf(isLinux)('with no keychain, saving a key names the variable to set instead', async () => {
  const shell = await terminal()
  const serve = shell.wheelhouse(['serve', '--json'], { DBUS_SESSION_BUS_ADDRESS: `unix:path=${shell.cwd}/no-bus` })
  const { url, token } = (await serve.printed('listening')) as unknown as { url: string; token: string }
  const response = await fetch(`${url}/api/settings.setApiKey`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ provider: 'openai', apiKey: 'marker-api-key' }),
  })

  expect(await response.json()).toEqual({
    errorKind: 'unavailable',
    error: expect.stringMatching(/keychain cannot be used .*OPENAI_API_KEY/),
  })
})

test.runIf(isLinux)('a browser that is killed interrupts its run, which a later command resumes', async () => {
  const shell = await terminal()
  const command = await heldRun(shell)
  const { enginePid } = command
  const [browserPid] = (await readFile(`/proc/${enginePid}/task/${enginePid}/children`, 'utf8')).split(' ')
  process.kill(Number(browserPid), 'SIGKILL')
  expect(await command.exited).toMatchObject({ code: 1 })
  expect(command.lines().at(-1)).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('browser has crashed'),
  })
  expect(await shell.statuses()).toEqual(['interrupted'])

  command.finish()
  const resumed = shell.wheelhouse(['runs', 'resume', String(command.lines()[0]!.runId), '--json'])
  expect(await resumed.exited).toMatchObject({ code: 0 })
  expect(resumed.lines().map(({ event }) => event)).toEqual(['started', 'step', 'finished'])
  expect(await shell.statuses()).toEqual(['succeeded'])
})

test.runIf(isLinux)('when nothing more can be written, nothing more is done, and the run can be resumed', async () => {
  const shell = await terminal()
  const { script, asked, finish } = heldScript()
  const command = await shell.run(
    (_, index) => (index === 0 ? script().then(() => ({ type: 'click', selector: 'button' })) : { type: 'complete' }),
    { page: `<button onclick="report('clicked')">Go</button>`, flags: ['--json', '--vision', 'off'] },
  )
  await asked
  const runId = String((await command.printed('started')).runId)
  // A limit on the size of files stands in for a full disk, which takes root to set up. It cuts the next line in two.
  const { size } = await stat(join(shell.home, 'runs', runId, 'journal.jsonl'))
  execFileSync('prlimit', [`--pid=${(await shell.owner())!.pid}`, `--fsize=${size + 20}`])
  finish()
  expect(await command.exited).toMatchObject({ code: 1 })
  expect(command.lines().at(-1)).toMatchObject({
    error: expect.stringMatching(/journal could not be written.*too large/),
  })
  expect(command.site.reports).toEqual([])

  expect(await shell.statuses()).toEqual(['interrupted'])
  expect(await shell.wheelhouse(['runs', 'resume', runId]).exited).toMatchObject({ code: 0 })
})
