import { z } from 'zod'
import type { JobFile } from '#main/fleet/client/jobs'
import type { Sql } from '../database.ts'

/** A picture is named by its step. */
export type FileKind = 'given' | 'download' | 'picture'

const Row = z.object({ name: z.string(), content: z.instanceof(Buffer) })

export async function storeFiles(sql: Sql, jobId: string, kind: FileKind, files: JobFile[]): Promise<void> {
  for (const { name, base64 } of files)
    await sql.executeSql(
      'INSERT INTO wheelhouse.files VALUES ($1, $2, $3, $4) ON CONFLICT (job_id, kind, name) DO UPDATE SET content = $4',
      [jobId, kind, name, Buffer.from(base64, 'base64')],
    )
}

/** All of that kind, or the one of this name. */
export async function readFiles(sql: Sql, jobId: string, kind: FileKind, only?: string): Promise<JobFile[]> {
  const rows = await sql.rows(
    Row,
    'SELECT name, content FROM wheelhouse.files WHERE job_id = $1 AND kind = $2 AND name = coalesce($3, name)',
    [jobId, kind, only],
  )
  return rows.map(({ name, content }) => ({ name, base64: content.toString('base64') }))
}
