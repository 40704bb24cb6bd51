/** HTTP and WebSockets to other computers, through the proxy and with the authorities that apply. */

import type { ClientRequestArgs } from 'node:http'
import type { Socket } from 'node:net'
import { connectTo } from './connect.ts'

export type Fetch = typeof globalThis.fetch

/** Takes the place of `fetch`. Its signal also ends the reading of the body. */
export const request: Fetch = async (url, init) => {
  const undici = await import('./dispatcher.ts')
  // The same function as Node's, with type declarations of its own.
  const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>
  const response = await send(url, { ...init, dispatcher: undici.dispatcher })
  const signal = init?.signal
  if (!signal || !response.body) return response
  // `fetch` holds its signal only weakly. With `redirect: 'error'`, it forgets it at the next garbage collection.
  return new Response(response.body.pipeThrough(new TransformStream(), { signal }), response)
}

/** The options with which `ws` reaches the server of an `http:` or `https:` address. */
export function socketOptionsFor(address: string): Pick<ClientRequestArgs, 'createConnection'> {
  return {
    createConnection(_options, done) {
      connectTo(new URL(address)).then(
        (socket) => done(null, socket),
        (error: Error) => done(error, undefined as unknown as Socket),
      )
      return undefined
    },
  }
}
