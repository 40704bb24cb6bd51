import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { createMcpServer, type ToolSet } from '#main/api/mcp/server'
import { onEndSignal } from '../terminal/exit.ts'
import { printable } from '../terminal/terminal.ts'
import { McpLink } from './mcp-link.ts'

/** Serves one client until it closes this process's input. */
export async function mcp({ tools }: { tools: ToolSet }): Promise<void> {
  const link = new McpLink()
  const gone = new Promise<void>((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve)
    onEndSignal(resolve)
  })
  const server = serveStdio(() => createMcpServer({ tools, withClient: link.withClient, endsWithClient: true }), {
    onerror: ({ message }) => process.stderr.write(`error: ${printable(message)}\n`),
  })
  await gone
  await server.close()
  await link.close()
  process.stdin.destroy()
}
