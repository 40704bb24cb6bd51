import type { z } from 'zod'
import type { Role, Token } from '../tokens.ts'

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined

export interface Request<Params, Query, Body> {
  params: Params
  query: Query
  body: Body
  token: Token
  header: (name: string) => string | undefined
  /** Aborts when the client has gone. */
  signal: AbortSignal
}

/** One route, declared once for the server and for its OpenAPI document. */
export interface Route<
  Params extends z.ZodObject | undefined = z.ZodObject | undefined,
  Query extends z.ZodObject | undefined = z.ZodObject | undefined,
  Body extends z.ZodType | undefined = z.ZodType | undefined,
  Reply extends z.ZodType = z.ZodType,
> {
  route: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`
  summary: string
  /** Whose token it takes, beside an operator's. */
  alsoFor?: Role
  params?: Params
  query?: Query
  body?: Body
  /** The largest body, if not 1 MB. */
  megabytes?: number
  /** Left out for a route that answers with a `Response` of its own. */
  reply?: Reply
  /** What its other statuses mean. With 204, it may return undefined. */
  statuses?: Record<number, string>
  handle(request: Request<Parsed<Params>, Parsed<Query>, Parsed<Body>>): Promise<z.output<Reply> | undefined>
}

/** Infers the types of a handler from its schemas. */
export function route<
  Params extends z.ZodObject | undefined = undefined,
  Query extends z.ZodObject | undefined = undefined,
  Body extends z.ZodType | undefined = undefined,
  Reply extends z.ZodType = z.ZodType<Response>,
>(definition: Route<Params, Query, Body, Reply>): Route {
  return definition
}
