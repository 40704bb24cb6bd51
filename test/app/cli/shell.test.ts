import { appendFile, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { connectToOwner } from '#main/api/transport/remote'
import { Client } from '#shared/commands/client'
import { serveSite } from '#test/support/site'
import { terminal } from './command.ts'

const PASSWORD = 'marker-Zq81-secret'
const PAGES = {
  '/': `<h1>Shop</h1><script>console.error('on load')</script>
    <button id=more onclick="this.textContent++">0</button>
    <button id=noisy onclick="for (let i = 0; i < 11; i++) console.error('x'.repeat(400)); missing()">Noisy</button>
    <button id=pay onclick="fetch('/report?what=paid', { method: 'POST' })">Pay now</button><button hidden>Hidden</button>
    <input id=pw type=password aria-label=Password oninput="console.error($('echo').textContent = this.value)">
    <div style="height: 2000px"></div>
    <p style="text-align: right"><span id=echo style="color: red; font: bold 20px sans-serif"></span></p>
    <footer>${'Small print. '.repeat(40)}</footer>`,
  '/panes': `<body style="margin: 0; height: 100vh; display: flex; overflow: hidden">
    <div style="width: 20%; overflow: auto" onscroll="report('tall')"><div style="height: 9000px"></div></div>
    <div style="width: 80%; overflow: auto" onscroll="report('wide')"><div style="height: 2000px"></div></div>`,
  '/private': `<script>console.error('of the takeover'); report('seen')</script>`,
  '/silent': () => {},
}

async function shell() {
  const site = await serveSite(PAGES)
  const commands = await terminal()
  async function result(args: string[], env: NodeJS.ProcessEnv = {}) {
    const { code, stdout } = await commands.wheelhouse(args, env).exited
    expect(stdout).toMatch(/^.+\n$/)
    return { code, ...JSON.parse(stdout) }
  }
  const folder = join(commands.cwd, '.see-act-sessions', 'qa')
  const acting = (...args: string[]) => ['session-act', '--name', 'qa', '--attempt', 'a1', ...args]
  return {
    ...commands,
    site,
    result,
    acting,
    folder,
    start: (...args: string[]) => result(['session-start', '--name', 'qa', '--url', site.url, ...args]),
    act: (...args: string[]) => result(acting(...args), { SEE_ACT_ARCHIVE_DIR: 'archive' }),
    end: () => result(['session-end', '--name', 'qa']),
    state: async () => JSON.parse(await readFile(join(folder, 'session.json'), 'utf8')),
  }
}

const click = (selector: string) => JSON.stringify({ type: 'click', selector })
const pictureIn = async (file: string) => PNG.sync.read(await readFile(file))
const hasRed = ({ data }: PNG) => data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1]! < 60)

test('a named session takes its steps in order, logs each, and shows no secret', async () => {
  const { site, result, start, act, acting, end, folder, owner, statuses } = await shell()
  const started = await start('--viewport', 'mobile')
  expect(started).toMatchObject({ code: 0, session: 'qa', session_dir: folder, url: site.url, viewport: 'mobile' })
  expect(await start()).toMatchObject({ code: 2, error: expect.stringContaining('already running') })
  expect((await fetch(`http://127.0.0.1:${started.control_port}/end`, { method: 'POST' })).status).toBe(401)

  const both = await Promise.all([act('do', click('#more')), act('do', click('#more'))])
  expect(both.map(({ observation }) => /button "(\d)"/.exec(observation)![1]!).sort()).toEqual(['1', '2'])
  expect(both.flatMap(({ console_errors }) => console_errors)).toEqual(['on load'])
  const noisy = await act('click', '--selector', '#noisy', '--out', 'noisy.png')
  expect(noisy).toMatchObject({ ok: true, action: 'click', selector: '#noisy', screenshot: noisy.out })
  expect(noisy).toMatchObject({ console_errors: Array(10).fill('x'.repeat(300)), console_error_count: 12 })
  expect(await pictureIn(noisy.archived)).toMatchObject({ width: 390, height: 844 })

  expect(await act('type', '--selector', '#pw', '--text', PASSWORD)).toMatchObject({ code: 0 })
  const { aria } = await act('aria')
  expect(aria.slice(0, -1)).toEqual(['h1: Shop', 'button: 2', 'button: Noisy', 'button: Pay now', 'input: Password'])
  expect(aria.at(-1)).toHaveLength(300)
  await act('scroll', '--y', '300')
  const whole = await pictureIn((await act('shot', '--full')).screenshot)
  expect([whole.height > 2000, whole.data[0], hasRed(whole)]).toEqual([true, 255, false])

  await act('do', JSON.stringify({ type: 'navigate', url: '/panes' }))
  const scrolled = await act('scroll', '--y', 'bottom')
  expect([scrolled.y, (await pictureIn(scrolled.screenshot)).width]).toEqual(['bottom', 390])
  await expect.poll(() => site.reports).toEqual(['tall'])

  const slow = await act('--timeout-ms', '300', 'do', JSON.stringify({ type: 'navigate', url: '/silent' }))
  expect(slow).toMatchObject({ code: 2, ok: false, error: expect.stringContaining('Timed out') })
  expect(await act('do', click('a[')).then(({ error }) => error)).toContain('not a valid CSS selector')
  expect(await result(acting('shot'))).toMatchObject({ code: 2, error: expect.stringContaining('--out') })

  const log = join(folder, 'ooda-log.jsonl')
  const text = await readFile(log, 'utf8')
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(lines.map(({ step }) => step)).toEqual(Array.from({ length: 12 }, (_, index) => index + 1))
  expect(lines[3]).toMatchObject({ attempt: 'a1', action: 'type', args: { selector: '#pw', text: '[secret]' } })
  expect(lines[4]).toMatchObject({ exit: 0, screenshot: null, observation: 'elements:6 console_errors:0' })
  expect(lines[9]).toMatchObject({ exit: 2, observation: slow.error })
  expect(text).not.toContain(PASSWORD)
  await appendFile(log, '{"step":')
  expect(await act('aria')).toMatchObject({ code: 2, error: expect.stringContaining('corrupt') })

  expect(await end()).toEqual({ code: 0, ok: true, session: 'qa', log, steps: 12 })
  expect(await owner()).toBeNull()
  expect(await statuses()).toEqual(['succeeded'])
})

test('an act waits for the operator and is withdrawn when its command goes, and a dead session is replaced', async () => {
  const { site, home, wheelhouse, result, start, act, acting, end, state, folder } = await shell()
  const serving = wheelhouse(['serve', '--json'])
  await serving.printed('listening')
  const client = new Client((await connectToOwner(home))!.channel)
  const statuses = async () => (await client.call('runs.list', {})).map(({ status }) => status)
  const { runId, ...started } = await start('--approve', 'ask')
  const { liveViewEndpoint } = await client.call('runs.addresses', { runId })
  expect(JSON.stringify(started)).not.toContain(liveViewEndpoint)
  expect((await wheelhouse(['runs', 'view', runId]).exited).stdout).toBe(`${liveViewEndpoint}\n`)

  async function waiting(...args: string[]) {
    const command = wheelhouse(acting(...args))
    await new Promise((resolve) => command.child.stderr.once('data', resolve))
    return command
  }
  ;(await waiting('do', click('#pay'))).child.kill()
  await expect.poll(statuses).toEqual(['running'])
  await client.call('runs.takeControl', { runId })
  await client.call('view.input', { runId, input: { kind: 'navigate', url: `${site.url}private` } })
  await expect.poll(() => site.reports).toEqual(['seen'])
  const look = await waiting('observe')
  await client.call('runs.handBack', { runId })
  expect(await look.exited).toMatchObject({ code: 0, stderr: expect.stringContaining('hand back') })
  // The page may well have complained of its request that was withdrawn.
  expect(look.lines()[0]!.console_errors).not.toContain('of the takeover')
  expect(site.reports).toEqual(['seen'])

  process.kill((await state()).pid, 'SIGKILL')
  await expect.poll(statuses).toEqual(['interrupted'])
  expect(await act('aria')).toMatchObject({ code: 2, error: expect.stringContaining('has ended') })
  expect(await end()).toMatchObject({ code: 0, steps: 3 })
  expect(await start('--idle-ttl-ms', '300')).toMatchObject({ code: 0 })
  await expect.poll(statuses).toEqual(['succeeded', 'interrupted'])
  expect(await end()).toMatchObject({ code: 0, steps: 0 })
  await writeFile(join(folder, 'session.json'), '{')
  expect(await act('aria')).toMatchObject({ code: 2, error: expect.stringContaining('corrupt') })

  expect(await result(['--url', site.url, 'aria'])).toMatchObject({
    code: 0,
    viewport: 'desktop',
    console_error_count: 1,
  })
  const unreached = await result(['--url', `${site.url}silent`, '--timeout-ms', '300', 'aria'])
  expect(unreached).toEqual({ code: 3, ok: false, not_possible: expect.stringMatching(/^NOT POSSIBLE: .*Timed out/) })
  expect(await result(['--url', site.url, 'scroll', '--y', 'up'])).toMatchObject({ code: 2, ok: false })
  expect(await result(['session-end', '--name', '../qa'])).toMatchObject({ code: 2, ok: false })
  client.close()
})

test('a run that is kept open gives a long answer whole to a slow reader, and takes a follow-up', async () => {
  const { run, wheelhouse, owner } = await terminal()
  const answer = 'é long answer. '.repeat(40_000)
  const script = [{ type: 'click', selector: 'button' }, { type: 'complete', result: answer }, { type: 'complete' }]
  const page = '<button onclick="this.textContent++">0</button>'
  const first = await run((_, index) => script[index]!, { page, flags: ['--json', '--keep-open'] })
  const { runId } = (await first.printed('started')) as { event: string; runId: string }
  first.child.stdout.pause()
  await expect.poll(async () => (await wheelhouse(['runs', 'list']).exited).stdout).toContain('unconfirmed')
  first.child.stdout.resume()
  expect((await first.exited).code).toBe(0)
  expect(first.lines().at(-1)!.result === answer).toBe(true)

  const second = wheelhouse(['runs', 'follow-up', runId, '--goal', 'And now this', '--json'])
  expect((await second.exited).code).toBe(0)
  expect(second.lines().map(({ event }) => event)).toEqual(['started', 'step', 'finished'])
  expect(first.decider.requests.at(-1)!.observation).toContain('button "1"')
  expect((await wheelhouse(['runs', 'stop', runId]).exited).code).toBe(0)
  expect(await owner()).toBeNull()
})
