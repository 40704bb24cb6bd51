import { join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { agent } from '../../main/api/mcp/agent.ts'
import { terminal } from './command.ts'

const CLI = join(import.meta.dirname, '../../../out/main/cli.cjs')

test('clients on stdio share an engine, find the next when it goes, and take their browsers with them', async () => {
  const { home, owner } = await terminal()
  const site = await serveSite({ '/': '<title>Start</title>' })
  const env = { ...(process.env as Record<string, string>), WHEELHOUSE_HOME: home }
  const stdio = (...flags: string[]) =>
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags], env })
  const [older, newer] = await Promise.all([agent(stdio(), '2025-11-25'), agent(stdio('--tools', 'all'))])
  expect(newer.tools.length).toBeGreaterThan(older.tools.length)

  process.kill((await owner())!.pid)
  await expect.poll(owner).toBeNull()
  const { browser } = await older.call('open_browser', { url: site.url })
  const status = async () => (await newer.call('get_scenario_run', { runId: browser })).status
  expect(await status()).toBe('running')
  await older.client.close()
  await expect.poll(status).toBe('interrupted')
  await newer.client.close()
  await expect.poll(owner).toBeNull()
})
