import { useEffect, useState } from 'react'
import { create } from 'zustand'
import type { CommandName, InputOf, OutputOf } from '#shared/commands'
import { messageOf } from '#shared/errors'
import { useEngine } from './connection.ts'

export const useRevision = create(() => 0)

/** Asks every query on the screen again, after a failure or a change that no stream tells of. */
export function refreshQueries(): void {
  useRevision.setState((revision) => revision + 1, true)
}

export interface Query<Data> {
  data?: Data
  error?: string
  /** The data is that of an earlier input, and a new answer is on its way. */
  isStale?: boolean
}

/** A command's answer. The last one stays on show until the next is there, and a null input asks nothing. */
export function useQuery<Name extends CommandName>(name: Name, input: InputOf<Name> | null): Query<OutputOf<Name>> {
  const client = useEngine((engine) => engine.client)
  const revision = useRevision()
  const [{ asked, ...query }, setQuery] = useState<Query<OutputOf<Name>> & { asked?: string }>({})
  const json = input && JSON.stringify(input)

  useEffect(() => {
    if (!client || json === null) return undefined
    let wanted = true
    client.call(name, JSON.parse(json) as InputOf<Name>).then(
      (data) => wanted && setQuery({ asked: json, data }),
      (error: unknown) => wanted && setQuery({ asked: json, error: messageOf(error) }),
    )
    return () => {
      wanted = false
    }
  }, [client, name, json, revision])

  return json === null ? {} : { ...query, isStale: asked !== json }
}
