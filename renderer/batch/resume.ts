import type { InputOf } from '#shared/commands'
import type { BatchSummary } from '#shared/model/batches'
import { call } from '../engine/connection.ts'
import { launch } from '../vault/launch.ts'

export async function resume(
  { id, routineId, version, options }: BatchSummary,
  how: Pick<InputOf<'batches.resume'>, 'retriesFailed' | 'rows' | 'version'> = {},
): Promise<void> {
  const { procedure } = await call('routines.get', { routine: routineId, version: how.version ?? version })
  await launch({ url: options.url ?? procedure.url, login: options.login }, () =>
    call('batches.resume', { batchId: id, ...how }),
  )
}
