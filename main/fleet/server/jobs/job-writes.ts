import { z } from 'zod'
import { changesOf, RunEvent } from '#shared/model/runs/events'
import { afterEarlierTries } from '#shared/model/runs/tries'
import type { Write } from '#shared/model/runs/writes'
import { jsonColumn, type Sql } from '../database.ts'
import type { JobRow } from './job-rows.ts'

/** For a job whose worker has not listed its writes. Each reached the journal here before it left the browser. */
export async function journalledWrites(sql: Sql, job: JobRow): Promise<Write[]> {
  const { id, attempt, job_order: order } = job
  if (!job.is_committed) return order.earlier_writes ?? []
  const rows = await sql.rows(
    z.object({ events: jsonColumn(z.array(RunEvent)) }),
    'SELECT events FROM wheelhouse.journals WHERE job_id = $1 AND attempt = $2 ORDER BY first_event',
    [id, attempt],
  )
  return afterEarlierTries(order.earlier_writes, changesOf(rows.flatMap(({ events }) => events)))
}
