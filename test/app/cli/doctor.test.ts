import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { terminal } from './command.ts'

test('the doctor says what works, and its report holds no address, message or path', async () => {
  const { wheelhouse, home } = await terminal()
  await mkdir(home, { recursive: true })
  const server = await serveSite({
    '/v1/chat/completions': (_, response) =>
      void response.writeHead(401).end('{"error":{"message":"Ada of intranet, ask ada@corp.example at 10.1.2.3"}}'),
  })
  const model = { provider: 'openai-compatible', name: 'models.corp.example/m', baseUrl: `${server.url}/v1` }
  await writeFile(join(home, 'settings.json'), JSON.stringify({ version: 1, data: { model } }))
  const ours = join(import.meta.dirname, '../../../out/main/cli.cjs')
  const stack = `TypeError: Dear Ada\n    at intranet (//corp.example/app.js:3:4)\n    at step (${ours}:1:2)`
  const time = new Date().toISOString()
  const log = [
    { level: 50, time, msg: 'A run broke', err: { type: 'TypeError', code: 'ENOTFOUND', hostname: 'intranet', stack } },
    { level: 40, time, msg: 'No answer from corp.example' },
  ]
  await writeFile(join(home, 'engine.log'), log.map((line) => `${JSON.stringify(line)}\n`).join(''))

  const { code, stdout } = await wheelhouse(['doctor', '--report'], { WHEELHOUSE_VAULT_KEY: 'marker-words' }).exited
  expect(code).toBe(1)
  expect(stdout).toMatch(
    /Browser: ok.*Keychain: ok.*Model: problem.*Data folder: ok.*A run broke \(TypeError, ENOTFOUND\)\n +at cli.cjs:1:2/s,
  )
  for (const own of ['127.0.0.1', '10.1.2.3', 'intranet', 'corp', 'Ada', 'marker-words', home])
    expect(stdout).not.toContain(own)
})

test('the doctor works when the engine cannot start', async () => {
  const { wheelhouse, home } = await terminal()
  await mkdir(home, { recursive: true })
  await writeFile(join(home, 'runs'), 'A file, where the folder should be')
  const { code, stdout } = await wheelhouse(['doctor'], { CHROME_PATH: 'no-browser' }).exited
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/Browser .*Install Google Chrome.*problem +Data folder .*runs/s),
  ])
})
