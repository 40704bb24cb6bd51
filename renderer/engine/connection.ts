import { create } from 'zustand'
import type { CommandName, InputOf, OutputOf } from '#shared/commands'
import { Client } from '#shared/commands/client'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { RunSummary } from '#shared/model/runs'
import type { Settings } from '#shared/model/settings'
import { openChannel } from './channel.ts'

const FIRST_RETRY_MS = 250
const SLOWEST_RETRY_MS = 5000
const NEWEST_RUNS = 15

/** The page's mirror of the engine. What was last known stays on show while the connection is lost. */
interface EngineMirror {
  client: Client | null
  /** Why the connection was lost, until it is back. */
  lost: string | null
  info: OutputOf<'app.info'> | null
  /** Null also while their file is damaged. */
  settings: Settings | null
  /** Those that are open, and the newest of the others. `history.search` finds the rest. */
  runs: RunSummary[] | null
}

export const useEngine = create<EngineMirror>(() => ({
  client: null,
  lost: null,
  info: null,
  settings: null,
  runs: null,
}))

/** Whether this page was opened through the address that can neither drive nor approve. */
export function useOnlyWatches(): boolean {
  return useEngine((engine) => engine.info?.onlyWatches ?? false)
}

/** Whether this page was opened through one run's own address, which can do nothing beyond that run. */
export function useIsAlone(): boolean {
  return useEngine((engine) => Boolean(engine.info?.onlyRunId))
}

async function mirror(client: Client): Promise<void> {
  const info = await client.call('app.info', {})
  if (info.onlyRunId) useEngine.setState({ client, lost: null, info })
  else {
    const lists = client.watch('runs.watchList', { newest: NEWEST_RUNS })
    // These are set together, so that the window is not drawn with only some of them.
    const [settings, first] = await Promise.all([client.call('settings.get', {}).catch(() => null), lists.next()])
    useEngine.setState({ client, lost: null, info, settings, runs: first.value ?? [] })
    for await (const runs of lists) useEngine.setState({ runs })
  }
  await client.closed
}

/** Connects, and connects again after every loss: another process may have become the engine. */
export async function stayConnected(): Promise<never> {
  for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS)) {
    let client: Client | undefined
    let lost = 'The connection to Wheelhouse was lost.'
    try {
      client = new Client(await openChannel())
      await mirror(client)
    } catch (error) {
      lost = messageOf(error)
      client?.close()
    }
    if (useEngine.getState().client) retryMs = FIRST_RETRY_MS
    useEngine.setState({ client: null, lost })
    await new Promise((resolve) => setTimeout(resolve, retryMs))
  }
}

export async function call<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  const { client } = useEngine.getState()
  if (!client) throw new WheelhouseError('failed', 'Wheelhouse is reconnecting. Try again in a moment.')
  return client.call(name, input, signal)
}

export async function updateSettings(change: Partial<Settings>): Promise<void> {
  useEngine.setState({ settings: await call('settings.update', change) })
}

export async function refreshInfo(): Promise<void> {
  useEngine.setState({ info: await call('app.info', {}) })
}
