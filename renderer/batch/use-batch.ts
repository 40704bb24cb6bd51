import { useEffect, useState } from 'react'
import type { BatchSummary, RowResult } from '#shared/batches'
import { messageOf } from '#shared/errors'
import { useEngine } from '../engine/connection.ts'
import type { Query } from '../engine/use-query.ts'

export interface BatchState {
  batch: BatchSummary
  rows: RowResult[]
}

export function useBatch(batchId: string): Query<BatchState> {
  const client = useEngine((engine) => engine.client)
  const [state, setState] = useState<Query<BatchState>>({})

  useEffect(() => {
    if (!client) return undefined
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      const byNumber = new Map<number, RowResult>()
      for await (const { batch, rows } of client.watch('batches.watch', { batchId }, stop.signal)) {
        for (const row of rows) byNumber.set(row.number, row)
        setState({ data: { batch, rows: [...byNumber.values()] } })
      }
    }
    follow().catch((error: unknown) => setState({ error: messageOf(error) }))
    return () => stop.abort()
  }, [client, batchId])

  return state
}
