import { useEffect, useState } from 'react'
import type { OutputOf } from '#shared/commands'
import { useEngine } from './connection.ts'

/** The newest item of a run's view stream. It is kept after the stream ends, and followed only while `live`. */
export function useLatest<Name extends 'view.frames' | 'view.state'>(
  name: Name,
  runId: string,
  live: boolean,
): OutputOf<Name> | null {
  const client = useEngine((engine) => engine.client)
  const [latest, setLatest] = useState<OutputOf<Name> | null>(null)

  useEffect(() => {
    if (!client || !live) return undefined
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      for await (const item of client.watch<'view.frames' | 'view.state'>(name, { runId }, stop.signal)) {
        setLatest(item as OutputOf<Name>)
      }
    }
    // A view stream fails only along with its run or the connection, and the screen reports both of those.
    follow().catch(() => {})
    return () => stop.abort()
  }, [client, name, runId, live])

  return latest
}
