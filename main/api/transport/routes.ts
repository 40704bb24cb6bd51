import { type HttpBindings, upgradeWebSocket } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { type Context, Hono, type MiddlewareHandler } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import type { WebSocket } from 'ws'
import type { Triggers } from '#main/automation/triggers/triggers'
import { Guard, type TokenHolder } from '#main/base/loopback/guard'
import type { CommandName } from '#shared/commands'
import { Client } from '#shared/commands/client'
import type { Channel } from '#shared/commands/protocol'
import { kindOf, messageOf } from '#shared/errors'
import type { Dispatcher } from '../dispatcher.ts'
import type { McpAccess } from '../mcp/access.ts'
import type { McpEndpoint } from '../mcp/http.ts'
import { type Access, FULL_ACCESS, type Tokens } from '../tokens.ts'
import { limitedChannel } from './channels.ts'
import { bearerOf, inputOf, refuse, STATUS_OF, withinSize } from './http.ts'
import { megabytesOf, MOST_ENGINE_SOCKETS } from './limits.ts'
import { serveChannel } from './serve-channel.ts'
import { triggerRoutes } from './trigger-routes.ts'

type Env = { Bindings: HttpBindings; Variables: { access: Access } }

/** Each token has limits of its own, so that one run's viewer cannot use up what the others need. */
function holderOf({ onlyRunId, onlyWatches }: Access): TokenHolder {
  if (onlyRunId === null) return { name: 'engine', mostSockets: MOST_ENGINE_SOCKETS }
  return { name: onlyWatches ? `watcher of ${onlyRunId}` : onlyRunId }
}

/** The default is the command that the path names. */
function withinSizeOf(command?: CommandName): MiddlewareHandler {
  return (c, next) => withinSize(megabytesOf(command ?? c.req.param('name') ?? ''))(c, next)
}

/** The address holds the token, so it must reach no other site, as a referrer or through a frame. */
const strictHeaders = secureHeaders({
  referrerPolicy: 'no-referrer',
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", 'data:', 'blob:'],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
})

/** `/view/TOKEN/` is for people, whose browsers cannot send a header. `/ws`, `/api`, `/mcp` and `/triggers` are for programs. */
export function routes(
  dispatcher: Dispatcher,
  tokens: Tokens,
  rendererFolder: string,
  mcp: { access: Pick<McpAccess, 'admits'>; connect: () => Channel },
  triggers: Pick<Triggers, 'calledWith'>,
): Hono<Env> {
  const guard = new Guard()

  const needsBearer: MiddlewareHandler<Env> = async (c, next) => {
    const holder = tokens.accessOf(bearerOf(c)) === FULL_ACCESS ? holderOf(FULL_ACCESS) : null
    const refusal = guard.check(c.env.incoming, holder, "Send the engine's token as Authorization: Bearer TOKEN.")
    if (refusal?.status === 401) c.header('www-authenticate', 'Bearer')
    if (refusal) return refuse(c, refusal.status, refusal.message, refusal.headers)
    c.set('access', FULL_ACCESS)
    return next()
  }

  const needsMcpToken: MiddlewareHandler<Env> = async (c, next) => {
    const token = bearerOf(c)
    const holder = tokens.accessOf(token) === FULL_ACCESS || mcp.access.admits(token) ? { name: 'mcp' } : null
    const refusal = guard.check(c.env.incoming, holder, 'Send the token from Settings as Authorization: Bearer TOKEN.')
    if (refusal?.status === 401) c.header('www-authenticate', 'Bearer')
    return refusal ? refuse(c, refusal.status, refusal.message, refusal.headers) : next()
  }

  // Most engines never see an MCP client, and so do not load its package.
  let mcpEndpoint: Promise<McpEndpoint> | undefined
  async function serveMcp(c: Context<Env>): Promise<Response> {
    mcpEndpoint ??= import('../mcp/http.ts').then((http) => http.mcpEndpoint(() => new Client(mcp.connect())))
    return (await mcpEndpoint)(c.req.raw, c.req.method === 'POST' ? await inputOf(c) : undefined, c.env.outgoing)
  }

  const needsViewToken: MiddlewareHandler<Env> = async (c, next) => {
    const access = tokens.accessOf(c.req.param('token') ?? '')
    const refusal = guard.check(c.env.incoming, access && holderOf(access))
    if (refusal) return c.text(refusal.message, refusal.status, refusal.headers)
    if (access) c.set('access', access)
    return next()
  }

  const socket = upgradeWebSocket((c: Context<Env>) => ({
    onOpen: (_, { raw }) => void serveChannel(limitedChannel(raw as WebSocket), c.get('access'), dispatcher),
  }))

  return new Hono<Env>()
    .use(strictHeaders)
    .use('/view/:token/*', needsViewToken)
    .get('/view/:token', (c) => c.redirect(`${c.req.path}/`))
    .get('/view/:token/ws', socket)
    .get(
      '/view/:token/*',
      serveStatic({ root: rendererFolder, rewriteRequestPath: (path) => path.replace(/^\/view\/[^/]+/, '') }),
    )
    .all('/view/:token/*', (c) => refuse(c, 404, 'There is no such file.'))
    .all('/mcp', needsMcpToken, withinSizeOf('routines.import'), serveMcp)
    .route('/triggers', triggerRoutes(triggers))
    .use(needsBearer)
    .get('/ws', socket)
    .post('/api/:name', withinSizeOf(), async (c) => {
      const exchange = new AbortController()
      c.env.outgoing.once('close', () => exchange.abort())
      const caller = { ...FULL_ACCESS, gone: exchange.signal, unwanted: exchange.signal }
      return Response.json(await dispatcher.call(c.req.param('name'), await inputOf(c), caller))
    })
    .notFound((c) => refuse(c, 404, 'There is no such route.'))
    .onError((error, c) => c.json({ error: messageOf(error), errorKind: kindOf(error) }, STATUS_OF[kindOf(error)]))
}
