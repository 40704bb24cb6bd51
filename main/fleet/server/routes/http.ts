import { type HttpBindings, upgradeWebSocket } from '@hono/node-server'
import { type Context, Hono, type MiddlewareHandler } from 'hono'
import type { WebSocket } from 'ws'
import { z } from 'zod'
import { FULL_ACCESS } from '#main/api/tokens'
import { limitedChannel } from '#main/api/transport/channels'
import { bearerOf, inputOf, refuse, STATUS_OF, withinSize } from '#main/api/transport/http'
import { serveChannel } from '#main/api/transport/serve-channel'
import { Guard } from '#main/base/loopback/guard'
import type { Log } from '#main/base/store/log'
import { hangUpWhenSilent } from '#main/fleet/client/server-api'
import { explainIssues, kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { FromWorker } from '../../protocol.ts'
import { claimantOf } from '../jobs/claims.ts'
import { Rejection } from '../jobs/job-rows.ts'
import { Relay, type RelayServices } from '../relay.ts'
import type { Role, Token, Tokens } from '../tokens.ts'
import type { Route } from './route.ts'

/** For each token, which a whole fleet may share. */
const REQUESTS_A_SECOND = 20_000
const MOST_SOCKETS = 10_000
const RECHECK_MS = 5000

type Env = { Bindings: HttpBindings; Variables: { token: Token } }

export interface HttpServices extends RelayServices {
  tokens: Tokens
  log: Log
  /** The names under which it answers, beside this machine's own. */
  hostNames: string[] | 'any'
}

async function answer(c: Context<Env>, { params, query, body, reply, ...route }: Route): Promise<Response> {
  const inPath = params?.safeParse(c.req.param())
  if (inPath?.error) throw new Rejection(404, `There is nothing at ${c.req.path}.`)
  const result = await route.handle({
    params: inPath?.data,
    query: query?.parse(c.req.query()),
    body: body?.parse(await inputOf(c)),
    token: c.get('token'),
    header: (name) => c.req.header(name),
    signal: c.req.raw.signal,
  })
  if (result instanceof Response) return result
  return result === undefined && reply ? c.body(null, 204) : c.json(result)
}

/** The routes, and two WebSockets: `/link` from a worker, and `/watch` from an operator. */
export function httpApp(routes: Route[], services: HttpServices): Hono<Env> {
  const { tokens, links, log, hostNames } = services
  const guard = new Guard({ requestsASecond: REQUESTS_A_SECOND, hostNames })

  const needsToken: MiddlewareHandler<Env> = async (c, next) => {
    const token = await tokens.find(bearerOf(c))
    const holder = token ? { name: token.id, mostSockets: MOST_SOCKETS } : null
    const refusal = guard.check(c.env.incoming, holder, 'Send a token of this server as Authorization: Bearer TOKEN.')
    if (refusal) return refuse(c, refusal.status, refusal.message, refusal.headers)
    if (token) c.set('token', token)
    return next()
  }

  const needsRole =
    (other?: Role): MiddlewareHandler<Env> =>
    async (c, next) => {
      const { role } = c.get('token')
      return role === 'operator' || role === other ? next() : refuse(c, 403, `The token of a ${role} cannot do this.`)
    }

  /** A socket outlives the check at its start, and must not outlive its token. */
  const socket = (prepare: (c: Context<Env>) => (socket: WebSocket) => Promise<void>): MiddlewareHandler =>
    upgradeWebSocket((c: Context<Env>) => {
      const [secret, serve] = [bearerOf(c), prepare(c)]
      return {
        onOpen(_, { raw }) {
          const open = raw as WebSocket
          const recheck = (): void =>
            void tokens.find(secret).then(
              (token) => token ?? open.terminate(),
              () => {},
            )
          const timer = setInterval(recheck, RECHECK_MS)
          hangUpWhenSilent(open)
          void serve(open).finally(() => clearInterval(timer))
        },
      }
    })

  const link = socket((c) => {
    const { holder } = claimantOf(c.get('token').id, FromWorker.parse(c.req.query()).runner_id)
    return (open) => links.accept(holder, open)
  })
  const watch = socket((c) => {
    const relay = new Relay(services, c.req.query('from') === 'server' ? undefined : bearerOf(c))
    return (open) => serveChannel(limitedChannel(open), FULL_ACCESS, relay).then(() => relay.close())
  })

  const app = new Hono<Env>().use(needsToken).get('/link', needsRole('worker'), link).get('/watch', needsRole(), watch)
  for (const route of routes) {
    const [method = '', path = ''] = route.route.split(' ')
    app.on(method, path, needsRole(route.alsoFor), withinSize(route.megabytes ?? 1), (c) => answer(c, route))
  }
  return app
    .notFound((c) => refuse(c, 404, 'There is no such route. GET /openapi.json lists them.'))
    .onError((error, c) => {
      if (error instanceof Rejection) return refuse(c, error.status, error.message)
      if (error instanceof z.ZodError) return refuse(c, 400, explainIssues(error))
      if (!(error instanceof WheelhouseError)) log.error({ err: error, path: c.req.path }, 'A request failed')
      return c.json({ error: messageOf(error), errorKind: kindOf(error) }, STATUS_OF[kindOf(error)])
    })
}
