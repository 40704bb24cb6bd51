import { z } from 'zod'
import { megabytesFor } from '#main/base/loopback/sockets'
import { Job, JobFile, JobId, JobPage, JobQuery, JobRequest, Label, MOST_FILE_BYTES } from '#main/fleet/client/jobs'
import type { Sql } from '../database.ts'
import { readFiles } from '../jobs/job-files.ts'
import { jobOf, Rejection } from '../jobs/job-rows.ts'
import { type Jobs, RecordedAction } from '../jobs/jobs.ts'
import { type Route, route } from './route.ts'

export const OfJob = z.object({ id: JobId })
export const Nothing = z.object({})

/** For whoever gives the fleet its work. */
export function jobRoutes({ jobs, sql }: { jobs: Jobs; sql: Sql }): Route[] {
  const shown = async (id: string): Promise<Job> => jobOf(await jobs.get(id))
  return [
    route({
      route: 'POST /jobs',
      summary: 'Queue a goal, fixed steps or a routine. The header Idempotency-Key stands for idempotency_key',
      body: JobRequest,
      megabytes: megabytesFor(MOST_FILE_BYTES) + 5,
      reply: OfJob,
      statuses: { 422: 'The idempotency key belongs to another request' },
      async handle({ body, header }) {
        const key = body.idempotency_key ?? Label.optional().parse(header('idempotency-key'))
        return { id: await jobs.submit({ ...body, idempotency_key: key }) }
      },
    }),
    route({
      route: 'GET /jobs',
      summary: 'List jobs, newest first, a page at a time',
      query: JobQuery,
      reply: JobPage,
      handle: ({ query }) => jobs.list(query),
    }),
    route({
      route: 'GET /jobs/:id',
      summary: 'How a job stands, and its result',
      params: OfJob,
      reply: Job,
      handle: ({ params }) => shown(params.id),
    }),
    route({
      route: 'GET /jobs/:id/actions',
      summary: 'The intent and the outcome of each of its actions',
      params: OfJob,
      reply: z.array(RecordedAction),
      handle: ({ params }) => jobs.actions(params.id),
    }),
    route({
      route: 'GET /jobs/:id/downloads/:name',
      summary: 'A file that it has downloaded',
      params: OfJob.extend({ name: JobFile.shape.name }),
      reply: JobFile,
      async handle({ params: { id, name } }) {
        const [file] = await readFiles(sql, id, 'download', name)
        if (file) return file
        throw new Rejection(404, `The server has no download "${name}" of that job. They come when a job has ended.`)
      },
    }),
    route({
      route: 'POST /jobs/:id/cancel',
      summary: 'Stop a job, or close one that was interrupted',
      params: OfJob,
      body: z.object({ only_if_queued: z.boolean().default(false) }),
      reply: Job,
      handle: ({ params: { id }, body }) => jobs.cancel(id, body.only_if_queued).then(() => shown(id)),
    }),
    route({
      route: 'POST /jobs/:id/retry',
      summary: 'Queue an interrupted job again, from its start',
      params: OfJob,
      reply: Job,
      statuses: { 409: 'It is not interrupted' },
      handle: ({ params: { id } }) => jobs.retry(id).then(() => shown(id)),
    }),
    route({
      route: 'DELETE /jobs/:id',
      summary: 'Delete a job, with its journal and its files',
      params: OfJob,
      reply: Nothing,
      statuses: { 409: 'It has not ended' },
      handle: ({ params }) => jobs.delete(params.id).then(() => ({})),
    }),
  ]
}
