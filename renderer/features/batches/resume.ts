import { call } from '#renderer/engine/connection.ts'
import { launch } from '#renderer/features/accounts/vault/launch.ts'
import type { InputOf } from '#shared/commands'
import type { BatchSummary } from '#shared/model/batches'

export async function resume(
  { id, routineId, version, options }: BatchSummary,
  how: Pick<InputOf<'batches.resume'>, 'retriesFailed' | 'rows' | 'version'> = {},
): Promise<void> {
  const { procedure } = await call('routines.get', { routine: routineId, version: how.version ?? version })
  await launch({ url: options.url ?? procedure.url, login: options.login }, () =>
    call('batches.resume', { batchId: id, ...how }),
  )
}
