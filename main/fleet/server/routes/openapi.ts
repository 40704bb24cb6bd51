import { z } from 'zod'
import { type Route, route } from './route.ts'

const Complaint = z.object({ error: z.string() })
const USUAL_STATUSES = {
  400: 'The request is not valid',
  401: 'The token is missing, wrong or revoked',
  403: 'The token has another role',
  503: 'The database does not answer. Try again',
}

/** OpenAPI 3.1 takes JSON Schema as it is, but resolves `$ref` from the root of the document. */
function schemaOf(schema: z.ZodType, io: 'input' | 'output', components: Record<string, unknown>): object {
  const { $schema: _dialect, ...whole } = z.toJSONSchema(schema, { io, unrepresentable: 'any' })
  const prefix = `Part${Object.keys(components).length}`
  const text = JSON.stringify(whole).replaceAll('"#/$defs/', `"#/components/schemas/${prefix}`)
  const { $defs = {}, ...rest } = z.looseObject({ $defs: z.looseObject({}).optional() }).parse(JSON.parse(text))
  for (const [name, part] of Object.entries($defs)) components[prefix + name] = part
  return rest
}

function operationOf(
  { summary, alsoFor, params, query, body, reply, statuses }: Route,
  components: Record<string, unknown>,
): object {
  const json = (schema: z.ZodType, io: 'input' | 'output'): object => ({
    'application/json': { schema: schemaOf(schema, io, components) },
  })
  const parametersIn = (place: string, fields: z.ZodObject | undefined): object[] =>
    Object.entries(fields?.shape ?? {}).map(([name, field]: [string, z.ZodType]) => ({
      name,
      in: place,
      required: place === 'path',
      schema: schemaOf(field, 'input', components),
    }))
  const others = Object.entries({ ...USUAL_STATUSES, ...(params && { 404: 'There is no such thing' }), ...statuses })
  return {
    summary,
    description: `It takes the token of an operator${alsoFor ? ` or a ${alsoFor}` : ''}.`,
    parameters: [...parametersIn('path', params), ...parametersIn('query', query)],
    requestBody: body && { required: true, content: json(body, 'input') },
    responses: {
      200: { description: 'Done', content: reply && json(reply, 'output') },
      ...Object.fromEntries(
        others.map(([status, description]) => [
          status,
          { description, content: status === '204' ? undefined : json(Complaint, 'output') },
        ]),
      ),
    },
  }
}

/** The route that describes the others. */
export function openApiRoute(routes: Route[], version: string): Route {
  function describe(): object {
    const schemas: Record<string, unknown> = {}
    const paths: Record<string, Record<string, object>> = {}
    for (const each of routes) {
      const [method = '', path = ''] = each.route.replace(/:(\w+)/g, '{$1}').split(' ')
      paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(each, schemas) }
    }
    return {
      openapi: '3.1.0',
      info: { title: 'Wheelhouse', version },
      security: [{ token: [] }],
      paths,
      components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    }
  }
  return route({
    route: 'GET /openapi.json',
    summary: 'This document',
    alsoFor: 'monitor',
    handle: () => Promise.resolve(Response.json(describe())),
  })
}
