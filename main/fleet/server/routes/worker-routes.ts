import type { Decider } from '#main/agent/decider'
import { megabytesFor } from '#main/base/loopback/sockets'
import type { Log } from '#main/base/store/log'
import { MOST_FILE_BYTES } from '#main/fleet/client/jobs'
import { DecideReply, DecideRequest } from '../../decide-protocol.ts'
import { ActionReport, Claim, ClaimRequest, Finish, Heartbeat } from '../../protocol.ts'
import { decide } from '../decisions.ts'
import { claimantOf, type Claims } from '../jobs/claims.ts'
import type { Leases } from '../jobs/leases.ts'
import { Nothing, OfJob } from './job-routes.ts'
import { type Route, route } from './route.ts'

const REPORT_MB = 10

interface WorkerServices {
  claims: Claims
  leases: Leases
  decider: Decider | null
  log: Log
}

const report = {
  alsoFor: 'worker',
  params: OfJob,
  megabytes: REPORT_MB,
  reply: Nothing,
  statuses: { 409: 'The worker has lost its lease, and must stop the job at once' },
} as const

export function workerRoutes({ claims, leases, decider, log }: WorkerServices): Route[] {
  return [
    route({
      route: 'POST /jobs/claim',
      summary: 'Take the next job, on a lease',
      alsoFor: 'worker',
      body: ClaimRequest,
      reply: Claim,
      statuses: { 204: 'There is none' },
      handle: ({ body, token }) => claims.claim(claimantOf(token.id, body.runner_id), body),
    }),
    route({
      ...report,
      route: 'POST /jobs/:id/heartbeat',
      summary: 'Renew the lease',
      body: Heartbeat,
      handle: ({ params, body, token }) =>
        leases.heartbeat(params.id, claimantOf(token.id, body.runner_id), body).then(() => ({})),
    }),
    route({
      ...report,
      route: 'POST /jobs/:id/actions',
      summary: 'Report an action. It may begin only once its intent has been accepted',
      body: ActionReport,
      handle: ({ params, body, token }) =>
        leases.noteAction(params.id, claimantOf(token.id, body.runner_id), body).then(() => ({})),
    }),
    route({
      ...report,
      route: 'POST /jobs/:id/finish',
      summary: 'Say how the job ended',
      body: Finish,
      megabytes: megabytesFor(MOST_FILE_BYTES) + REPORT_MB,
      handle: ({ params, body, token }) =>
        leases.finish(params.id, claimantOf(token.id, body.runner_id), body).then(() => ({})),
    }),
    route({
      route: 'POST /agent-executor/decide',
      summary: "The next action toward a goal, from the server's model",
      alsoFor: 'worker',
      body: DecideRequest,
      megabytes: REPORT_MB,
      reply: DecideReply,
      statuses: { 422: 'The server has no model, or the model cannot answer this' },
      handle: ({ body, signal }) => decide(decider, body, { signal, log }),
    }),
  ]
}
