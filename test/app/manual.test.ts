import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { environmentFor, needsElectron } from '#test/e2e/electron'
import { toolCall } from '#test/e2e/operator'
import { caller, needsPostgres } from '#test/main/fleet/fleet'
import { refOf } from '#test/support/decide-endpoint'
import { freePort } from '#test/support/free-port'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { terminal } from './cli/command.ts'

const DOCUMENTS = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '*.md'], { encoding: 'utf8' })
  .split('\n')
  .filter((file) => existsSync(file))
const MANUAL = DOCUMENTS.filter((file) => file.startsWith('docs/'))
const PAGES = ['README.md', ...MANUAL]
const CODE_BLOCK = /^```.*?^```/gms

const read = (file: string) => readFileSync(file, 'utf8')
const proseOf = (file: string) => read(file).replace(CODE_BLOCK, '')
const found = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, part]) => part!)

const anchorsOf = (file: string) =>
  found(proseOf(file), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

const commandsOf = (page: string) =>
  (read(page).match(CODE_BLOCK) ?? []).flatMap((block) => found(block, /^(.*\bwheelhouse .*)$/gm))

/** No shell reads the line, so it may have nothing but words and double quotes. */
function argumentsOf(line: string) {
  expect(line).toMatch(/^wheelhouse(?: (?:[\w./:=@-]+|"[^"$`\\]*"))+$/)
  return found(line, / ("[^"]*"|\S+)/g).map((word) => word.replaceAll('"', ''))
}

/** Runs a page's commands in order, in one data folder. `standIns` take the place of the examples' words. */
async function follow(page: string, standIns: Record<string, string[]> = {}) {
  const { cwd, home, owner, wheelhouse } = await terminal()
  const shop = await serveSite({
    '/': `<form action="/results"><input id="search" name="q" aria-label="Search"></form>`,
    '/results': '<h1>19.00</h1>',
  })
  const { model, requests } = await serveModel('anthropic', (index) => {
    if (index > 0) return toolCall('complete', { result: '19.00' })
    const observation = JSON.stringify(requests[index]!.body.messages).replaceAll('\\n', '\n')
    const search = { type: 'type', ref: refOf({ observation }, 'Search'), text: 'desk lamp' }
    return toolCall('act', { actions: [search, { type: 'press', key: 'Enter' }] })
  })
  await writeFile(join(cwd, 'products.csv'), 'Product\nteapot\n')
  const port = await freePort()
  const words: Record<string, string[]> = {
    'https://shop.example': [shop.origin],
    'https://chat.example/hook': [`${shop.origin}/report`],
    'anthropic:MODEL_NAME': [`anthropic:${model.name}`, '--base-url', model.baseUrl!],
    '7400': [String(port)],
    ...standIns,
  }
  const operatorToken = 'the-token-of-this-operator'
  const env: NodeJS.ProcessEnv = {
    ...environmentFor(home),
    ELECTRON_TEST_PRELOAD: join(import.meta.dirname, '../e2e/electron-preload.cjs'),
    ANTHROPIC_API_KEY: 'a key',
    WHEELHOUSE_VAULT_KEY: 'a long passphrase',
    WHEELHOUSE_BACKUP_PASSPHRASE: 'another passphrase',
    SERVER_TOKEN: operatorToken,
    API_BASE_URL: `http://127.0.0.1:${port}`,
    POLL_INTERVAL_MS: '50',
  }

  /** These go on until they are ended, so each has its own sign that it works. */
  const lasting: Record<string, (printed: () => string, input: NodeJS.WritableStream) => Promise<void>> = {
    app: () => expect.poll(owner).not.toBeNull(),
    serve: (printed) => expect.poll(printed).toContain('Token:'),
    async mcp(printed, input) {
      const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'Reader', version: '1' } }
      input.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`)
      await expect.poll(printed).toContain('"serverInfo"')
    },
    async worker() {
      const ask = caller(env.API_BASE_URL!, operatorToken)
      const { body: job } = await ask('POST /jobs', { url: shop.url, steps: [{ type: 'read' }] })
      await expect.poll(async () => (await ask(`GET /jobs/${job.id}`)).body.status).toBe('succeeded')
    },
  }

  // With `serve` first, the other commands need not each start an engine and a browser.
  const lines = commandsOf(page).toSorted((a, b) => Number(b === 'wheelhouse serve') - Number(a === 'wheelhouse serve'))
  for (const line of lines) {
    const args = argumentsOf(line).flatMap((word) => words[word] ?? word)
    const addresses = args.filter((word) => /:\/\/|localhost|\.(?:example|com|org|net|sh)\b/.test(word))
    for (const address of addresses) expect(URL.parse(address)?.hostname, `a stand-in for ${address}`).toBe('127.0.0.1')

    const { child, exited } = wheelhouse(args, env)
    const works = lasting[args[0]!]
    if (works) {
      let printed = ''
      child.stdout.on('data', (text) => (printed += text))
      const ending = await Promise.race([works(() => printed, child.stdin).then(() => null), exited])
      expect(ending, line).toBeNull()
      continue
    }
    child.stdin.end(args[0] === 'account' ? '{"username": "ana", "password": "otter-paddles-42"}' : undefined)
    const { code, stdout, stderr } = await exited
    expect(code, `${line}\n${stdout}${stderr}`).toBe(0)
    if (line === 'wheelhouse runs list') words.RUN_ID = found(stdout, /([\da-f-]{36})/g)
    if (args[0] === 'token') env.API_TOKEN = stdout.trim()
  }
}

test('the manual is short', () => {
  expect(MANUAL.length).toBeLessThanOrEqual(16)
  expect(MANUAL.flatMap((page) => read(page).match(/\S+/g)!).length).toBeLessThanOrEqual(20_000)
})

test('every link within the repository leads to a file, and to a heading that it has', () => {
  const broken = DOCUMENTS.flatMap((file) =>
    found(proseOf(file), /\]\((?!https?:)([^)]+)\)/g).flatMap((link) => {
      const [path, anchor] = link.split('#')
      const target = path ? join(dirname(file), path) : file
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${file}: ${link}`
    }),
  )
  expect(broken).toEqual([])
})

test('a command that a sentence names is also shown in a code block, and so is run', () => {
  const shown = PAGES.flatMap(commandsOf)
  const named = PAGES.flatMap((page) => found(proseOf(page), /`(wheelhouse\s[^`]+)`/g))
  expect(named.filter((command) => !shown.some((line) => line.startsWith(command.replace(/\s+/g, ' '))))).toEqual([])
})

describe.each(PAGES.filter((page) => commandsOf(page).length > 0))('%s', (page) => {
  const lines = commandsOf(page)
  if (lines.includes('wheelhouse app')) needsElectron()
  const postgres = lines.some((line) => line.includes('--queue')) ? needsPostgres() : undefined

  test('its commands work', async () => {
    await follow(page, postgres && { 'postgres://localhost/wheelhouse': [await postgres().newDatabase()] })
  })
})
