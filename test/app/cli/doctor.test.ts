import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { terminal } from './command.ts'

test('the doctor says what works, and its report holds no address, message or path', async () => {
  const { wheelhouse, home } = await terminal()
  await mkdir(home, { recursive: true })
  const model = { provider: 'openai-compatible', name: 'm', baseUrl: 'http://127.0.0.1:9/v1' }
  await writeFile(join(home, 'settings.json'), JSON.stringify({ version: 1, data: { model } }))
  const err = { type: 'TypeError', stack: 'TypeError: Dear Ada\n    at step (engine.cjs:1:2)' }
  await writeFile(join(home, 'engine.log'), `${JSON.stringify({ level: 50, time: 'then', msg: 'A run broke', err })}\n`)

  const { code, stdout } = await wheelhouse(['doctor', '--report'], { WHEELHOUSE_VAULT_KEY: 'marker-words' }).exited
  expect(code).toBe(1)
  expect(stdout).toMatch(
    /Browser: ok.*Keychain: ok.*Model: problem.*Data folder: ok.*A run broke \(TypeError\)\n +at step/s,
  )
  for (const own of ['127.0.0.1', 'Ada', 'marker-words', home]) expect(stdout).not.toContain(own)
})

test('the doctor works when the engine cannot start', async () => {
  const { wheelhouse, home } = await terminal()
  await mkdir(home, { recursive: true })
  await writeFile(join(home, 'settings.json'), '{')
  const { code, stdout } = await wheelhouse(['doctor'], { CHROME_PATH: 'no-browser' }).exited
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/Browser .*Install Google Chrome.*settings.json is damaged/s),
  ])
})
