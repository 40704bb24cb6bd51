import { z } from 'zod'
import { newToken } from '#main/base/loopback/guard'
import { Label } from '#main/fleet/client/jobs'
import type { Sql } from '../database.ts'
import { readSiteLimits, setSiteLimit, Site, SiteLimits } from '../jobs/site-limits.ts'
import type { Metrics } from '../metrics.ts'
import { Role, Token, type Tokens } from '../tokens.ts'
import { Nothing } from './job-routes.ts'
import { type Route, route } from './route.ts'

interface AdminServices {
  sql: Sql
  tokens: Tokens
  metrics: Metrics
  version: string
}

/** For whoever keeps the fleet running. */
export function adminRoutes({ sql, tokens, metrics, version }: AdminServices): Route[] {
  return [
    route({
      route: 'GET /health',
      summary: 'Whether this server and its database answer',
      alsoFor: 'monitor',
      reply: z.object({ status: z.literal('ok'), version: z.string() }),
      handle: () => sql.executeSql('SELECT').then(() => ({ status: 'ok' as const, version })),
    }),
    route({
      route: 'GET /metrics',
      summary: "The fleet's figures, in the text format of Prometheus",
      alsoFor: 'monitor',
      handle: async () => new Response(await metrics.text(sql), { headers: { 'content-type': metrics.contentType } }),
    }),
    route({
      route: 'GET /limits',
      summary: 'How many jobs may be at each site at once',
      reply: SiteLimits,
      handle: () => readSiteLimits(sql),
    }),
    route({
      route: 'PUT /limits',
      summary: 'Set the limit of a site, or with * of each other one. Null lifts it',
      body: z.object({ site: Site, limit: z.int32().min(1).nullable() }),
      reply: SiteLimits,
      handle: ({ body }) => setSiteLimit(sql, body.site, body.limit).then(() => readSiteLimits(sql)),
    }),
    route({ route: 'GET /tokens', summary: 'List the tokens', reply: z.array(Token), handle: () => tokens.list() }),
    route({
      route: 'POST /tokens',
      summary: 'Make a token. Its secret is given this once',
      body: z.object({ name: Label, role: Role.default('worker') }),
      reply: Token.extend({ token: z.string() }),
      async handle({ body }) {
        const token = newToken()
        return { ...(await tokens.add(body.name, body.role, token)), token }
      },
    }),
    route({
      route: 'DELETE /tokens/:id',
      summary: 'Revoke a token',
      params: z.object({ id: z.uuid() }),
      reply: Nothing,
      handle: ({ params }) => tokens.revoke(params.id).then(() => ({})),
    }),
  ]
}
