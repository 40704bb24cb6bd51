import type { McpSetup } from '#shared/model/mcp'

export interface ClientConfiguration {
  client: string
  /** What to do with `text`. */
  where: string
  text: string
}

const CLAUDE_DESKTOP_FOLDERS: Record<string, string> = {
  darwin: '~/Library/Application Support/Claude/',
  win32: '%APPDATA%\\Claude\\',
}

const json = (value: unknown): string => JSON.stringify(value, null, 2)

/** For each common MCP client, in its own format. `hasAllTools` switches the management tools on. */
export function clientConfigurations(setup: McpSetup, hasAllTools: boolean): ClientConfiguration[] {
  const { commandLine, dataFolder, platform } = setup
  const url = hasAllTools ? `${setup.url}?tools=all` : setup.url
  const bearer = `Bearer ${setup.token}`
  const headers = { Authorization: bearer }
  const inHome = (...path: string[]): string =>
    platform === 'win32' ? ['%USERPROFILE%', ...path].join('\\') : ['~', ...path].join('/')

  const [command, ...args] = commandLine ?? []
  const ownCommand = command && {
    command,
    args: [...args, 'mcp', ...(hasAllTools ? ['--tools', 'all'] : [])],
    env: { WHEELHOUSE_HOME: dataFolder },
  }
  // On Windows an argument with a space in it does not survive npx, so the header's value goes by a variable.
  const bridge = {
    command: 'npx',
    args: ['-y', 'mcp-remote', url, '--header', 'Authorization:${WHEELHOUSE_AUTHORIZATION}'],
    env: { WHEELHOUSE_AUTHORIZATION: bearer },
  }
  const desktopFile = `${CLAUDE_DESKTOP_FOLDERS[platform] ?? '~/.config/Claude/'}claude_desktop_config.json`

  return [
    {
      client: 'Claude Code',
      where: 'Run this in a terminal.',
      // Double quotes mean the same to sh, cmd and PowerShell, and nothing inside them is special.
      text: `claude mcp add --transport http --scope user wheelhouse "${url}" --header "Authorization: ${bearer}"`,
    },
    {
      client: 'Claude Desktop',
      where: `Add this to ${desktopFile}, and restart Claude.${ownCommand ? '' : ' It needs Node.js, and fetches the bridge mcp-remote from npm.'}`,
      text: json({ mcpServers: { wheelhouse: ownCommand || bridge } }),
    },
    {
      client: 'Cursor',
      where: `Add this to ${inHome('.cursor', 'mcp.json')}.`,
      text: json({ mcpServers: { wheelhouse: { url, headers } } }),
    },
    {
      client: 'VS Code',
      where: 'Run “MCP: Open User Configuration” from the Command Palette, and add this.',
      text: json({ servers: { wheelhouse: { type: 'http', url, headers } } }),
    },
    {
      client: 'Codex',
      where: `Add this to ${inHome('.codex', 'config.toml')}.`,
      text: `[mcp_servers.wheelhouse]\nurl = "${url}"\nhttp_headers = { Authorization = "${bearer}" }`,
    },
  ]
}
