import { useEffect, useState } from 'react'
import { create } from 'zustand'
import type { CommandName, InputOf, OutputOf } from '#shared/commands'
import { messageOf } from '#shared/errors'
import { useEngine } from './connection.ts'

const useRevision = create(() => 0)

/** Asks every query on the screen again, after a change that no stream tells of. */
export function refreshQueries(): void {
  useRevision.setState((revision) => revision + 1, true)
}

export interface Query<Data> {
  data?: Data
  error?: string
}

/** A command's answer. The last one stays on show until the next is there, and a null input asks nothing. */
export function useQuery<Name extends CommandName>(name: Name, input: InputOf<Name> | null): Query<OutputOf<Name>> {
  const client = useEngine((engine) => engine.client)
  const revision = useRevision()
  const [query, setQuery] = useState<Query<OutputOf<Name>>>({})
  const json = input && JSON.stringify(input)

  useEffect(() => {
    if (!client || json === null) return undefined
    let wanted = true
    client.call(name, JSON.parse(json) as InputOf<Name>).then(
      (data) => wanted && setQuery({ data }),
      (error: unknown) => wanted && setQuery({ error: messageOf(error) }),
    )
    return () => {
      wanted = false
    }
  }, [client, name, json, revision])

  return json === null ? {} : query
}
