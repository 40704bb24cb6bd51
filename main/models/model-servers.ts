import { z } from 'zod'
import type { ModelServer } from '#shared/model/settings'
import { deciderFetch } from './requests.ts'

const TIMEOUT_SECONDS = 3

type ServerAddress = Omit<ModelServer, 'models'>

const USUAL_SERVERS: ServerAddress[] = [
  { label: 'Ollama', baseUrl: 'http://127.0.0.1:11434/v1' },
  { label: 'LM Studio', baseUrl: 'http://127.0.0.1:1234/v1' },
]

/** An Ollama with no models has null for its list. */
const Listing = z.object({ data: z.array(z.object({ id: z.string() })).nullable() })

async function serverAt(server: ServerAddress): Promise<ModelServer | undefined> {
  const send = await deciderFetch(TIMEOUT_SECONDS)
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000)
  try {
    const response = await send(`${server.baseUrl.replace(/\/+$/, '')}/models`, { signal })
    const names = (Listing.parse(await response.json()).data ?? []).map(({ id }) => id)
    // The list does not say what a model is for, and LM Studio comes with one that only embeds.
    return { ...server, models: names.filter((name) => !/embed/i.test(name)) }
  } catch {
    return undefined
  }
}

/** The OpenAI-compatible servers that answer at these addresses, or else at the usual ones. No key is sent. */
export async function findModelServers(baseUrls?: string[]): Promise<ModelServer[]> {
  const places = baseUrls?.map((baseUrl) => ({ label: new URL(baseUrl).host, baseUrl })) ?? USUAL_SERVERS
  return (await Promise.all(places.map(serverAt))).filter((server) => server !== undefined)
}
