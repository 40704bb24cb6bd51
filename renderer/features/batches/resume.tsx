import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { InputOf } from '#shared/commands'
import type { BatchSummary } from '#shared/model/batches'

/** The routine's latest version, if it is not the batch's. */
export function useNewerVersion({ routineId, version }: BatchSummary): number | undefined {
  const latest = useQuery('routines.list', {}).data?.find(({ id }) => id === routineId)?.version
  return latest !== undefined && latest > version ? latest : undefined
}

/** The version that is chosen, if it is another than the batch's, and the field that offers it. */
export function useVersionChoice(
  batch: BatchSummary,
  newer: number | undefined,
  isPreferred: boolean,
): [number | undefined, ReactNode] {
  const [takesNewer, setTakesNewer] = useState(isPreferred)
  const field = newer !== undefined && (
    <Checkbox
      label="Use the routine’s newer version"
      hint={`It is at version ${newer} now. This batch has run version ${batch.version}.`}
      checked={takesNewer}
      onChange={setTakesNewer}
    />
  )
  return [takesNewer ? newer : undefined, field]
}

export async function resume(
  { id, routineId, version, options }: BatchSummary,
  how: Pick<InputOf<'batches.resume'>, 'retriesFailed' | 'rows' | 'version'> = {},
): Promise<void> {
  const { procedure } = await call('routines.get', { routine: routineId, version: how.version ?? version })
  await launch({ url: options.url ?? procedure.url, login: options.login }, () =>
    call('batches.resume', { batchId: id, ...how }),
  )
}
