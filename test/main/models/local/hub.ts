import { createHash, randomBytes } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import { serveSite } from '#test/support/site'

export const REPOSITORY = 'maker/Tiny-GGUF'

/** Answers as Hugging Face does, with the file behind a redirect. A test sets `send` to have a transfer go wrong. */
export async function serveHub(content: Buffer = randomBytes(300_000)) {
  const lfs = { oid: createHash('sha256').update(content).digest('hex'), size: content.length }
  const names = ['mmproj-Q4_K_M.gguf', 'Tiny-Q8_0.gguf', 'Tiny-Q4_K_M.gguf', 'Tiny-F16-00001-of-00002.gguf']
  const listing = [{ path: 'README.md' }, { path: 'Tiny-Q2_K.gguf' }, ...names.map((path) => ({ path, lfs }))]
  const hub = {
    content,
    /** The Range header of each request for the file. */
    ranges: [] as (string | undefined)[],
    takesRanges: true,
    send: (response: ServerResponse, body: Buffer): unknown => response.end(body),
  }
  const { origin } = await serveSite({
    [`/api/models/${REPOSITORY}/tree/main`]: (_, response) => response.end(JSON.stringify(listing)),
    '/api/models/maker/Tiny/tree/main': (_, response) => response.end('[{"path":"model.safetensors"}]'),
    [`/${REPOSITORY}/resolve/main/Tiny-Q4_K_M.gguf`]: (_, response) =>
      response.writeHead(302, { location: '/storage' }).end(),
    '/storage'({ headers: { range } }, response) {
      hub.ranges.push(range)
      const from = hub.takesRanges ? Number(/\d+/.exec(range ?? '')?.[0] ?? 0) : 0
      return hub.send(response.writeHead(from > 0 ? 206 : 200), content.subarray(from))
    },
  })
  return Object.assign(hub, { origin })
}
