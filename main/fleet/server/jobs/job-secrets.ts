/** The database holds a job's secrets only sealed, and only until the job ends. */

import { z } from 'zod'
import { Redactor } from '#main/secrets/redactor'
import { RunSecrets } from '#main/secrets/run-secrets'
import { scrubberOf } from '#main/secrets/scrub'
import type { JobSpec } from '../../protocol.ts'
import { specOf } from '../../spec.ts'
import { jsonColumn, type Sql } from '../database.ts'

const Row = z.object({ place: z.string(), content: jsonColumn(z.json()) })

export function withoutSecrets(order: JobSpec): JobSpec {
  return RunSecrets.of(new Redactor(), { ...order.routine, spec: specOf(order) }).redactor.json(order)
}

/** For what only its run has shown to be secret. A job that may be run again needs its order as it is. */
export async function scrubJob(
  sql: Sql,
  id: string,
  secrets: string[],
  { isFinal }: { isFinal: boolean },
): Promise<void> {
  const scrub = scrubberOf(secrets)
  const columns = [
    ['journals', 'job_id', 'events'],
    ['actions', 'job_id', 'report'],
    ...(isFinal ? [['jobs', 'id', 'job_order']] : []),
  ]
  for (const [table, key, column] of columns) {
    const select = `SELECT ctid::text AS place, ${column} AS content FROM wheelhouse.${table} WHERE ${key} = $1 FOR UPDATE`
    for (const { place, content } of await sql.rows(Row, select, [id]))
      await sql.executeSql(`UPDATE wheelhouse.${table} SET ${column} = $2 WHERE ctid = $1::tid`, [
        place,
        JSON.stringify(scrub(content)),
      ])
  }
}
