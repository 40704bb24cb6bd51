import { useState } from 'react'
import type { Query } from '#renderer/engine/use-query.ts'
import { useFollow } from '#renderer/engine/use-stream.ts'
import type { BatchSummary, RowResult } from '#shared/model/batches'

export interface BatchState {
  batch: BatchSummary
  rows: RowResult[]
}

/** After its first item, the stream gives only the rows that have changed. */
export function useBatch(batchId: string): Query<BatchState> {
  const [state, setState] = useState<Query<BatchState>>({})
  const [byNumber] = useState(() => new Map<number, RowResult>())

  function take({ batch, rows }: BatchState): void {
    for (const row of rows) byNumber.set(row.number, row)
    setState({ data: { batch, rows: [...byNumber.values()] } })
  }

  useFollow('batches.watch', { batchId }, take, { onError: (error) => setState({ error }) })
  return state
}
