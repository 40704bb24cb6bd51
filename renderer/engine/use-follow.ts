import { useEffect, useEffectEvent } from 'react'
import type { OutputOf } from '#shared/commands'
import { useEngine } from './connection.ts'

type RunStream = 'view.frames' | 'view.state' | 'runs.offer'

/** Passes on each item of one of a run's streams, for as long as the run is `live`. */
export function useFollow<Name extends RunStream>(
  name: Name,
  runId: string,
  live: boolean,
  onItem: (item: OutputOf<Name>) => void,
): void {
  const client = useEngine((engine) => engine.client)
  const passOn = useEffectEvent(onItem)

  useEffect(() => {
    if (!client || !live) return undefined
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      for await (const item of client.watch<RunStream>(name, { runId }, stop.signal)) {
        passOn(item as OutputOf<Name>)
      }
    }
    // Such a stream fails only along with its run or the connection, and the screen reports both of those.
    follow().catch(() => {})
    return () => stop.abort()
  }, [client, name, runId, live])
}
