import { getRequestListener } from '@hono/node-server'
import type { Hono } from 'hono'
import { listen } from '../bench/pages.ts'

export async function serve(app: Pick<Hono, 'fetch'>) {
  const answer = getRequestListener(app.fetch)
  const { server, origin } = await listen((request, response) => void answer(request, response))
  const close = async () => server.close().closeAllConnections()
  return { origin, close }
}
