import { useEffect, useState } from 'react'
import type { InputOf, OutputOf, StreamName } from '#shared/commands'
import { messageOf } from '#shared/errors'
import { useEngine } from './connection.ts'
import type { Query } from './use-query.ts'

/** The latest item of a stream that gives the whole of something, now and after each change. */
export function useStream<Name extends StreamName>(name: Name, input: InputOf<Name>): Query<OutputOf<Name>> {
  const client = useEngine((engine) => engine.client)
  const [latest, setLatest] = useState<Query<OutputOf<Name>>>({})
  const json = JSON.stringify(input)

  useEffect(() => {
    if (!client) return undefined
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      for await (const data of client.watch(name, JSON.parse(json) as InputOf<Name>, stop.signal)) setLatest({ data })
    }
    follow().catch((error: unknown) => setLatest((last) => ({ ...last, error: messageOf(error) })))
    return () => stop.abort()
  }, [client, name, json])

  return latest
}
