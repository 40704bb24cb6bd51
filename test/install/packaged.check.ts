/** Against what `npm run package` left in dist/, or the installed program that WHEELHOUSE_TEST_APP names. */

import { execFile } from 'node:child_process'
import { globSync } from 'node:fs'
import { cp, readFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { Client as McpClient } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished, test } from 'vitest'
import { EngineLink } from '#main/api/transport/connect'
import { findBrowser } from '#main/browser/launch/find-browser'
import { Client } from '#shared/commands/client'
import { testHost } from '#test/main/api/engine'
import { act, withId } from '#test/main/routines/procedures'
import { needsDisplay } from '#test/support/display'
import { realKeychain } from '#test/support/keyring'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { COMMAND_FOLDER, NODE_FILE } from '../../app/installed-command.ts'
import { openWindowWith, takeTheTour } from './window.ts'

needsDisplay()

const [built] = globSync([
  'dist/linux*-unpacked/wheelhouse-desktop',
  'dist/mac*/Wheelhouse.app/Contents/MacOS/Wheelhouse',
  'dist/win*-unpacked/Wheelhouse.exe',
])
const chosen = process.env.WHEELHOUSE_TEST_APP ?? built
if (!chosen) throw new Error('There is no packaged app in dist/. Run `npm run package` first.')
const program = resolve(chosen)
const resources = join(dirname(program), process.platform === 'darwin' ? '../Resources' : 'resources')
const command = process.getuid?.() === 0 ? [program, '--no-sandbox'] : [program]

test('the person takes over and hands back, and no variable turns the app into Node', async () => {
  const asNode = { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '--require=./nothing.cjs' }
  await takeTheTour(await openWindowWith(command, await temporaryFolder(), asNode))
})

test('it reaches the keychain, and runs a script and reads a PDF in processes of their own', async (context) => {
  const host = await testHost()
  await realKeychain(context, host.dataFolder)
  const pdf = await readFile('test/main/pdf/samples/japanese.pdf')
  const site = await serveSite({
    '/': `<button onclick="location = '/invoice'">Press</button><input oninput="report(value)">`,
    '/invoice': (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdf),
  })
  await openWindowWith(command, host.dataFolder)
  const link = new EngineLink(host)
  const client = new Client(await link.connect())
  onTestFinished(() => client.close())
  expect(link.engine).toBeNull()

  await client.call('credentials.add', {
    name: 'Shop',
    origins: ['https://shop.example'],
    username: 'ada',
    password: 'otter-42',
  })
  expect(await client.call('vault.status', {})).toMatchObject({ protection: 'keychain' })

  const steps = [
    withId({ kind: 'script', code: `await page.getByRole('button').click()` }),
    withId({ kind: 'read_pdf', label: '請求書番号', as: 'number' }),
    act({ type: 'type', selector: 'input', text: '{{number}}' }),
  ]
  await client.call('routines.create', { name: 'Press', procedure: { url: site.url, steps } })
  await client.call('routines.run', { routine: 'Press' })
  await expect.poll(() => site.reports.at(-1)).toBe('A-77')
})

test('its own command serves MCP over stdio, with no other Node', async () => {
  const site = await serveSite({ '/': '<title>Harbour</title>' })
  const folder = join(resources, COMMAND_FOLDER)
  const env = { PATH: '', CHROME_PATH: await findBrowser(), WHEELHOUSE_HOME: await temporaryFolder() }
  const args = [join(folder, 'out/main/cli.cjs'), 'mcp']
  const client = new McpClient({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: join(folder, NODE_FILE), args, env }))
  onTestFinished(() => client.close())
  const { structuredContent } = await client.callTool({ name: 'open_url', arguments: { url: site.url } })
  expect(structuredContent).toMatchObject({ title: 'Harbour' })
})

test("the embedded model's library is whole", async () => {
  // In dist/, the checkout's own node_modules would make up for what is missing.
  const cwd = await temporaryFolder()
  await cp(join(resources, 'node_modules'), join(cwd, 'node_modules'), { recursive: true })
  const code = `import('node-llama-cpp').then(async ({ getLlama }) => console.log((await getLlama({ build: 'never' })).buildType))`
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', code], { cwd })
  expect(stdout).toContain('prebuilt')
})
