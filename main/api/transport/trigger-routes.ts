import type { HttpBindings } from '@hono/node-server'
import { Hono, type MiddlewareHandler } from 'hono'
import { CallRefused } from '#main/automation/triggers/calls'
import type { Trigger } from '#main/automation/triggers/trigger'
import type { Triggers } from '#main/automation/triggers/triggers'
import { Guard } from '#main/base/loopback/guard'
import { bearerOf, inputOf, refuse, withinSize } from './http.ts'

type Env = { Bindings: HttpBindings; Variables: { trigger: Trigger } }

const REQUESTS_A_SECOND = 50
const LARGEST_BODY_MB = 0.1

/** The addresses of triggers. Each token opens these two routes of its own trigger, and nothing else. */
export function triggerRoutes(triggers: Pick<Triggers, 'calledWith'>): Hono<Env> {
  const guard = new Guard({ requestsASecond: REQUESTS_A_SECOND })

  const needsItsToken: MiddlewareHandler<Env> = async (c, next) => {
    const id = c.req.param('id') ?? ''
    const trigger = triggers.calledWith(id, bearerOf(c))
    const wrongToken = 'Send the token of this address as Authorization: Bearer TOKEN.'
    const refusal = guard.check(c.env.incoming, trigger ? { name: id } : null, wrongToken)
    if (refusal?.status === 401) c.header('www-authenticate', 'Bearer')
    if (refusal) return refuse(c, refusal.status, refusal.message, refusal.headers)
    if (trigger) c.set('trigger', trigger)
    return next()
  }

  return new Hono<Env>()
    .use('/:id/*', needsItsToken)
    .post('/:id', withinSize(LARGEST_BODY_MB), async (c) => {
      try {
        const key = c.req.header('idempotency-key') || undefined
        const { report, isRepeat } = await c.get('trigger').call(await inputOf(c), key)
        const statusUrl = new URL(`/triggers/${c.req.param('id')}/${report.id}`, c.req.url).href
        return c.json({ ...report, statusUrl }, isRepeat ? 200 : 202, { location: statusUrl })
      } catch (error) {
        if (!(error instanceof CallRefused)) throw error
        return refuse(c, error.status, error.message, error.status === 429 ? { 'retry-after': '60' } : {})
      }
    })
    .get('/:id/:callId', async (c) => {
      const report = await c.get('trigger').reportOn(c.req.param('callId'))
      return report ? c.json(report) : refuse(c, 404, 'This address has had no such call, or it was too long ago.')
    })
    .all('/:id/*', (c) => refuse(c, 405, 'Send a POST to this address to start its routine.', { allow: 'POST' }))
}
