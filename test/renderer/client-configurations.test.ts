import { expect, test } from 'vitest'
import { clientConfigurations } from '#renderer/screens/settings/client-configurations.ts'

const setup = {
  url: 'http://127.0.0.1:20001/mcp',
  token: 'the-token',
  commandLine: ['C:\\Program Files\\node.exe', 'C:\\app\\cli.cjs'],
  dataFolder: 'C:\\Users\\Zoë\\data',
  platform: 'win32',
}

test('Claude Desktop gets this installation’s command, or a bridge where there is none', () => {
  const desktop = (...args: Parameters<typeof clientConfigurations>) =>
    JSON.parse(clientConfigurations(...args).find(({ client }) => client === 'Claude Desktop')!.text).mcpServers
  expect(desktop(setup, true).wheelhouse).toEqual({
    command: setup.commandLine[0],
    args: [setup.commandLine[1], 'mcp', '--tools', 'all'],
    env: { WHEELHOUSE_HOME: setup.dataFolder },
  })
  for (const { text } of clientConfigurations({ ...setup, commandLine: null }, true)) {
    expect(text).toContain(`"${setup.url}?tools=all"`)
    expect(text).toContain('Bearer the-token')
  }
})
