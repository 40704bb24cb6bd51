/** All that other programs can rely on, read from the declarations that the product itself runs on. */

import type { Command } from 'commander'
import { z } from 'zod'
import { actions } from '#main/actions/registry'
import { routes } from '#main/api/transport/routes'
import { adminRoutes } from '#main/fleet/server/routes/admin-routes'
import { httpApp } from '#main/fleet/server/routes/http'
import { jobRoutes } from '#main/fleet/server/routes/job-routes'
import { openApiRoute } from '#main/fleet/server/routes/openapi'
import { workerRoutes } from '#main/fleet/server/routes/worker-routes'
import { commands, streams } from '#shared/commands'
import type { Contract } from '#shared/commands/contract'
import { program } from '../../app/cli/program.ts'
import { ActFlags, NamingFlags, OpeningFlags, StartFlags } from '../../app/cli/shell/flags.ts'
import { ACTION_FLAGS } from '../../app/cli/shell/step.ts'
import { testEngine } from '../main/api/engine.ts'
import { agent, overHttp } from '../main/api/mcp/agent.ts'
import { librarySurface } from './library-surface.ts'
import { type Direction, type JsonSchema, leaves, merged, named, type Parts, partsOfSchema } from './parts.ts'

/** The routes are only listed, so their handlers need no services. */
const UNUSED = {} as never

const partsOf = (schema: z.ZodType | undefined, io: Direction = 'input') =>
  schema ? partsOfSchema(z.toJSONSchema(schema, { io, unrepresentable: 'any' }), io) : {}

const each = <Value>(all: Record<string, Value>, describe: (value: Value) => Parts): Parts =>
  Object.fromEntries(Object.entries(all).map(([name, value]) => [name, describe(value)]))

const partsOfContract = ({ input, output }: Contract) => ({ takes: partsOf(input), gives: partsOf(output, 'output') })

const pathsOf = (app: { routes: { method: string; path: string }[] }) =>
  leaves(app.routes.filter(({ path }) => path !== '/*').map(({ method, path }) => `${method} ${path}`))

function partsOfCommand(command: Command): Parts {
  return merged([
    leaves(command.registeredArguments.map(({ required }, index) => named(`argument ${index + 1}`, required))),
    ...command.options.map(({ long, short, mandatory, required, optional, argChoices }) => {
      const values = argChoices?.map((choice) => `=${choice}`) ?? (required || optional ? ['with a value'] : [])
      return {
        [named(long ?? '', mandatory)]: leaves([...values, ...(required ? [] : ['alone']), ...(short ? [short] : [])]),
      }
    }),
    ...command.commands.flatMap((inner) =>
      [inner.name(), ...inner.aliases()].map((name) => ({ [name]: partsOfCommand(inner) })),
    ),
  ])
}

function fleetRoutes(): Parts {
  const all = [...workerRoutes(UNUSED), ...jobRoutes(UNUSED), ...adminRoutes(UNUSED)]
  return merged([
    pathsOf(httpApp([...all, openApiRoute(all, '')], UNUSED)),
    ...all.map(({ route, alsoFor, query, body, reply }) => ({
      [route]: {
        for: leaves(['operator', ...(alsoFor ? [alsoFor] : [])]),
        takes: { ...partsOf(query), ...partsOf(body) },
        gives: partsOf(reply, 'output'),
      },
    })),
  ])
}

async function mcpTools(): Promise<Parts> {
  const { engine } = await testEngine()
  const toolsOf = async (query: string) => (await agent(overHttp(`${engine.url}/mcp${query}`, engine.token))).tools
  const byDefault = (await toolsOf('')).map(({ name }) => name)
  return merged(
    (await toolsOf('?tools=all')).map(({ name, inputSchema, outputSchema }) => ({
      [name]: {
        ...leaves(byDefault.includes(name) ? ['on by default'] : []),
        takes: partsOfSchema(inputSchema as JsonSchema, 'input'),
        gives: partsOfSchema(outputSchema as JsonSchema, 'output'),
      },
    })),
  )
}

export async function publicSurface(): Promise<Parts> {
  const shell = { once: OpeningFlags, 'session-start': StartFlags, 'session-act': ActFlags, 'session-end': NamingFlags }
  return {
    library: await librarySurface(),
    'command line': partsOfCommand(program),
    shell: each(shell, partsOf),
    'shell actions': each(ACTION_FLAGS, partsOf),
    actions: merged(
      actions.flatMap(({ type, aliases = [], fields }) =>
        [type, ...aliases].map((name) => ({ [name]: partsOf(fields) })),
      ),
    ),
    commands: each<Contract>(commands, partsOfContract),
    streams: each<Contract>(streams, partsOfContract),
    'engine routes': pathsOf(routes(UNUSED, UNUSED, import.meta.dirname, UNUSED, UNUSED)),
    'fleet routes': fleetRoutes(),
    'MCP tools': await mcpTools(),
  }
}
