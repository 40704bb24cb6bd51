import { upgradeWebSocket } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { type Context, Hono, type MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { secureHeaders } from 'hono/secure-headers'
import type { WebSocket } from 'ws'
import { type ErrorKind, kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { MAX_MESSAGE_BYTES, socketChannel } from './channels.ts'
import type { Dispatcher } from './dispatcher.ts'
import { serveChannel } from './serve-channel.ts'
import { type Access, FULL_ACCESS, type Tokens } from './tokens.ts'

type Env = { Variables: { access: Access } }
export type Routes = Hono<Env>

/** Any port will do, so that a tunnel works. A name that a web page has pointed at this machine will not. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/
const STATUS_OF = { usage: 400, unavailable: 503, failed: 500 } as const satisfies Record<ErrorKind, number>

function refuse(c: Context, status: 401 | 403 | 404 | 413, error: string): Response {
  return c.json({ error, errorKind: 'usage' }, status)
}

const onlyFromHere: MiddlewareHandler = async (c, next) => {
  const { host = '', origin } = c.req.header()
  if (!LOOPBACK_HOST.test(host)) return refuse(c, 403, 'Wheelhouse answers only as 127.0.0.1 or localhost.')
  if (origin !== undefined && origin !== `http://${host}`) return refuse(c, 403, 'Other sites may not call Wheelhouse.')
  return next()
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

async function inputOf(c: Context): Promise<unknown> {
  const body = await c.req.text()
  try {
    return body === '' ? {} : JSON.parse(body)
  } catch {
    throw new WheelhouseError('usage', 'The body is not JSON.')
  }
}

/** `/view/TOKEN/` is for people, whose browsers cannot send a header. `/ws` and `/api` are for programs. */
export function routes(dispatcher: Dispatcher, tokens: Tokens, rendererFolder: string): Routes {
  const needsBearer: MiddlewareHandler<Env> = async (c, next) => {
    const [, token = ''] = /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '') ?? []
    if (tokens.accessOf(token) !== FULL_ACCESS) {
      c.header('www-authenticate', 'Bearer')
      return refuse(c, 401, "Send the engine's token as Authorization: Bearer TOKEN.")
    }
    c.set('access', FULL_ACCESS)
    return next()
  }

  const needsViewToken: MiddlewareHandler<Env> = async (c, next) => {
    const access = tokens.accessOf(c.req.param('token') ?? '')
    if (!access) return c.text('This address is wrong, or Wheelhouse has restarted since it was given out.', 401)
    c.set('access', access)
    return next()
  }

  const socket = upgradeWebSocket((c: Context<Env>) => ({
    onOpen: (_, { raw }) => void serveChannel(socketChannel(raw as WebSocket), c.get('access'), dispatcher),
  }))

  const limit = bodyLimit({
    maxSize: MAX_MESSAGE_BYTES,
    onError: (c) => refuse(c, 413, `A request may hold at most ${MAX_MESSAGE_BYTES} bytes.`),
  })

  return new Hono<Env>()
    .use(strictHeaders, onlyFromHere)
    .use('/view/:token/*', needsViewToken)
    .get('/view/:token', (c) => c.redirect(`${c.req.path}/`))
    .get('/view/:token/ws', socket)
    .get(
      '/view/:token/*',
      serveStatic({ root: rendererFolder, rewriteRequestPath: (path) => path.replace(/^\/view\/[^/]+/, '') }),
    )
    .all('/view/:token/*', (c) => refuse(c, 404, 'There is no such file.'))
    .use(needsBearer)
    .get('/ws', socket)
    .post('/api/:name', limit, async (c) => {
      const request = new AbortController()
      try {
        const caller = { ...FULL_ACCESS, gone: request.signal }
        return Response.json(await dispatcher.call(c.req.param('name'), await inputOf(c), caller))
      } finally {
        request.abort()
      }
    })
    .notFound((c) => refuse(c, 404, 'There is no such route.'))
    .onError((error, c) => c.json({ error: messageOf(error), errorKind: kindOf(error) }, STATUS_OF[kindOf(error)]))
}
