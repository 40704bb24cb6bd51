import { once } from 'node:events'
import { z } from 'zod'
import { Ending } from '#shared/model/runs'
import { JOURNAL_VERSION, RunEvent } from '#shared/model/runs/events'
import { specOf } from '../../spec.ts'
import { jsonColumn, type Sql } from '../database.ts'
import { JobEnding, type JobRow } from './job-rows.ts'
import type { Jobs } from './jobs.ts'

/** For the reports that reach another server. */
const LOOK_AGAIN_MS = 250

const Row = z.object({ first_event: z.coerce.number(), events: jsonColumn(z.array(RunEvent)) })

/** The job's row has the first word and the last: a worker may never begin, or never get to say how it ended. */
const isWorkersOwn = (event: RunEvent): boolean =>
  event.type === 'created' || (event.type === 'state' && event.state.phase === 'finished')

function openingOf({ job_order, created_at, lapses }: JobRow, attempt: number): RunEvent[] {
  const at = created_at.getTime()
  const why = lapses > 0 ? 'lost its worker before it had done anything with consequences' : 'was interrupted'
  const isAfterRetry = attempt - 1 > lapses
  const text = `This is attempt ${attempt}. The one before ${why}.${isAfterRetry ? ' Earlier steps may have had effects.' : ''}`
  return [
    { type: 'created', version: JOURNAL_VERSION, spec: specOf(job_order), at },
    ...(attempt > 1 ? [{ type: 'notice', text, at } as const] : []),
  ]
}

function closingOf({ status, ending, status_since }: JobRow): RunEvent[] {
  const { data } = Ending.safeParse({
    ...JobEnding.parse(ending ?? {}),
    status,
    errorKind: ending?.error ? 'failed' : null,
  })
  return data ? [{ type: 'state', state: { phase: 'finished', ...data }, at: status_since.getTime() }] : []
}

/** A job's events as those of a run. Each attempt begins with `created`, which starts a fold afresh. */
export async function* followJournal(
  sql: Sql,
  jobs: Jobs,
  id: string,
  signal: AbortSignal,
): AsyncGenerator<RunEvent[], void> {
  let attempt: number | undefined
  let last = -1
  while (!signal.aborted) {
    const changed = once(jobs.changes, id, { signal: AbortSignal.timeout(LOOK_AGAIN_MS) }).catch(() => {})
    const job = await jobs.get(id)
    const current = job.status === 'queued' ? job.attempt + 1 : job.attempt
    const opening = current === attempt ? [] : openingOf(job, current)
    if (current !== attempt) [attempt, last] = [current, -1]
    const rows = await sql.rows(
      Row,
      'SELECT * FROM wheelhouse.journals WHERE job_id = $1 AND attempt = $2 AND first_event > $3 ORDER BY first_event',
      [id, attempt, last],
    )
    last = rows.at(-1)?.first_event ?? last
    const closing = closingOf(job)
    const events = [
      ...opening,
      ...rows.flatMap((row) => row.events).filter((event) => !isWorkersOwn(event)),
      ...closing,
    ]
    if (events.length > 0) yield events
    if (closing.length > 0) return
    await changed
  }
}
