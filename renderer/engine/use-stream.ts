import { useState } from 'react'
import type { InputOf, OutputOf, StreamName } from '#shared/commands'
import { useFollow } from './use-follow.ts'
import { type Query, useRevision } from './use-query.ts'

/** The latest item of a stream that gives the whole of something, now and after each change. A null input follows nothing. */
export function useStream<Name extends StreamName>(name: Name, input: InputOf<Name> | null): Query<OutputOf<Name>> {
  const [latest, setLatest] = useState<Query<OutputOf<Name>>>({})
  useFollow(name, input, (data) => setLatest({ data }), {
    onError: (error) => setLatest((last) => ({ ...last, error })),
    revision: useRevision(),
  })
  return latest
}
