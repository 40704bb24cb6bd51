import { type Command, Option } from 'commander'
import type { ToolSet } from '#main/api/mcp/server'
import { example } from '../runs/options.ts'

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve a coding agent over MCP, on standard input and output')
    .addOption(
      new Option(
        '--tools <set>',
        'all adds the tools that delete scenarios, and manage steps, sessions and environments',
      )
        .choices(['default', 'all'])
        .default('default'),
    )
    .addHelpText('after', example('claude mcp add wheelhouse -- wheelhouse mcp'))
    .action(async (flags: { tools: ToolSet }) => (await import('./mcp.ts')).mcp(flags))
}
