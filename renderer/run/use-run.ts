import { useEffect, useState } from 'react'
import { messageOf } from '#shared/errors'
import { useEngine } from '../engine/connection.ts'
import { fold, type Run } from './fold.ts'

/** Follows a run's events. Each new connection replays them from `created`, which starts the fold afresh. */
export function useRun(runId: string): { run: Run | null; error: string | null } {
  const client = useEngine((engine) => engine.client)
  const [run, setRun] = useState<Run | null>(null)
  const [error, setError] = useState<string | null>(null)

  useEffect(() => {
    if (!client) return undefined
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      for await (const events of client.watch('runs.events', { runId }, stop.signal)) {
        setRun((before) => events.reduce(fold, before))
      }
    }
    follow().catch((failure: unknown) => setError(messageOf(failure)))
    return () => stop.abort()
  }, [client, runId])

  return { run, error }
}
