import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import type { Log } from '#main/base/store/log'
import { Refused, type ServerApi } from '#main/fleet/client/server-api'
import { messageOf } from '#shared/errors'
import type { ActionReport, Claim, Finish, Heartbeat } from '../protocol.ts'

/** A job stands still while its reports do not get through, and is given up after this long. */
const PATIENCE_MS = 5 * 60_000
const FIRST_RETRY_MS = 100
const LONGEST_RETRY_MS = 2000
const SHORTEST_TIMEOUT_MS = 2000
const UPLOAD_MS = 120_000

type Sent<Report> = Omit<Report, 'runner_id' | 'attempt'>

interface Reports {
  heartbeat: Sent<Heartbeat>
  actions: Sent<ActionReport>
  finish: Sent<Finish>
}

export interface LeaseOptions {
  api: ServerApi
  runnerId: string
  claim: Claim
  log: Log
}

/** A worker's hold on a job. Its reports go out in order, and each is repeated until it is accepted or refused. */
export class Lease {
  readonly #options: LeaseOptions
  readonly #loss = new AbortController()
  /** Aborts, with the reason, when the job is no longer this worker's. */
  readonly lost = this.#loss.signal
  #line: Promise<unknown> = Promise.resolve()
  #unsent = 0

  constructor(options: LeaseOptions) {
    this.#options = options
  }

  get isIdle(): boolean {
    return this.#unsent === 0
  }

  /** Resolves once the API has accepted it, and all before it. Rejects when the lease is lost. */
  report<Kind extends keyof Reports>(kind: Kind, report: Reports[Kind]): Promise<void> {
    this.#unsent++
    const sent = this.#line.then(() => this.#send(kind, report)).finally(() => this.#unsent--)
    this.#line = sent.catch((error: unknown) => this.#loss.abort(error))
    return sent
  }

  giveUp(reason: string): void {
    this.#loss.abort(new Error(reason))
  }

  async #send(kind: keyof Reports, report: object): Promise<void> {
    const { api, runnerId, claim, log } = this.#options
    const route = `POST /jobs/${encodeURIComponent(claim.id)}/${kind}`
    const body = { runner_id: runnerId, attempt: claim.attempt, ...report }
    const timeoutMs = 'downloads' in report ? UPLOAD_MS : Math.max(SHORTEST_TIMEOUT_MS, Math.ceil(claim.lease_ms / 3))
    const deadline = performance.now() + Math.max(PATIENCE_MS, claim.lease_ms)
    for (let tries = 0; ; tries++) {
      this.lost.throwIfAborted()
      try {
        await api.ask(route, z.unknown(), body, timeoutMs)
        return
      } catch (error) {
        if (error instanceof Refused || performance.now() > deadline) throw error
        if (tries === 0) log.warn({ reason: messageOf(error) }, 'The job stands still until its report gets through')
        const pauseMs = Math.min(FIRST_RETRY_MS * 2 ** tries, LONGEST_RETRY_MS, claim.lease_ms / 6)
        await sleep(pauseMs, undefined, { signal: this.lost }).catch(() => {})
      }
    }
  }
}
