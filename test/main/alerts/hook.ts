import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { freePort } from '#test/support/free-port'

type Posted = { event: string; runId: string | null; routine: string | null; text: string; at: number }

interface HookOptions {
  isUp?: boolean
  /** It may deal with a request itself, and then returns true. */
  answer?: (response: ServerResponse, count: number) => boolean
}

/** A webhook on loopback, which can be down. */
export async function serveHook({ isUp = true, answer }: HookOptions = {}) {
  const port = await freePort()
  const posts: Posted[] = []
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      posts.push({ ...(body as Posted), at: Date.now() })
      if (!answer?.(response, posts.length)) response.end()
    })
  })
  const start = () => once(server.listen(port, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  if (isUp) await start()
  const url = `http://127.0.0.1:${port}/hooks/marker-key`
  const titles = () => posts.map(({ text }) => text.split('\n')[0])
  return { url, settings: { kind: 'webhook', url } as const, posts, titles, start }
}
