import { useEffect, useEffectEvent, useState } from 'react'
import type { InputOf, OutputOf, StreamName } from '#shared/commands'
import { messageOf } from '#shared/errors'
import { useEngine } from './connection.ts'
import { type Query, useRevision } from './use-query.ts'

interface Following {
  /** Without it, a failure is ignored. The queries on the same screen then fail too, and say why. */
  onError?: (message: string) => void
  /** The stream is opened anew when this changes. */
  revision?: string | number
}

/** Passes on each item of a stream, from its start again after a lost connection. A null input follows nothing. */
export function useFollow<Name extends StreamName>(
  name: Name,
  input: InputOf<Name> | null,
  onItem: (item: OutputOf<Name>) => void,
  { onError, revision }: Following = {},
): void {
  const client = useEngine((engine) => engine.client)
  const json = input && JSON.stringify(input)
  const passOn = useEffectEvent(onItem)
  const fail = useEffectEvent((error: unknown) => onError?.(messageOf(error)))

  useEffect(() => {
    if (!client || json === null) return undefined
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      for await (const item of client.watch(name, JSON.parse(json) as InputOf<Name>, stop.signal)) passOn(item)
    }
    follow().catch((error: unknown) => fail(error))
    return () => stop.abort()
  }, [client, name, json, revision])
}

/** The latest item of a stream that gives the whole of something, now and after each change. A null input follows nothing. */
export function useStream<Name extends StreamName>(name: Name, input: InputOf<Name> | null): Query<OutputOf<Name>> {
  const [latest, setLatest] = useState<Query<OutputOf<Name>>>({})
  useFollow(name, input, (data) => setLatest({ data }), {
    onError: (error) => setLatest((last) => ({ ...last, error })),
    revision: useRevision(),
  })
  return latest
}
