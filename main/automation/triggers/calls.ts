/** What a program may do with the token of an address: start its routine, and ask how that went. */

import { createHash, randomUUID } from 'node:crypto'
import { z } from 'zod'
import { digestOf } from '#main/base/digest'
import { resolveValues } from '#main/routines/inputs/parameters'
import { sealValues } from '#main/routines/inputs/sealed-inputs'
import { refuse, WheelhouseError } from '#shared/errors'
import type { ParameterValues } from '#shared/model/routines'
import type { RunStatus } from '#shared/model/runs'
import type { LastRun } from '#shared/model/triggers'
import { isSealed } from '#shared/secrets'
import { findNamed } from '#shared/text/names'
import { padded } from '#shared/text/numbers'
import type { Arrival } from './inbox.ts'
import { comesWithStart, problemOf } from './problems.ts'
import type { TriggerParts } from './runner.ts'
import type { TriggerServices } from './services.ts'
import { presentState } from './starter.ts'
import type { StoredTrigger } from './stored.ts'

export const MOST_QUEUED_CALLS = 100

const Body = z.record(z.string(), z.unknown())
const Value = z.union([
  z.string(),
  z.boolean(),
  z.number().refine((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER),
])

export const digestOfToken = (token: string): string => createHash('sha256').update(token).digest('base64url')

/** A call that is in order, but cannot be taken now. */
export class CallRefused extends WheelhouseError {
  readonly status: 409 | 422 | 429

  constructor(status: CallRefused['status'], message: string) {
    super('usage', message)
    this.status = status
  }
}

export interface CallReport {
  id: string
  status: RunStatus
  runId: string | null
  /** Why it failed or waits. */
  reason: string | null
  verified: boolean
  /** How many changes the site accepted, and how many may have gone through. */
  changes: { accepted: number; unknown: number }
}

function valuesOf(body: unknown, trigger: StoredTrigger, { library, clock }: TriggerServices): ParameterValues {
  const { parameters } = library.summary(trigger.routineId)
  const open = parameters.filter((each) => comesWithStart(each, trigger))
  const given = Body.safeParse(body).data ?? refuse('Send the inputs as one JSON object, such as {"name": "value"}.')
  const entries = Object.entries(given).map(([name, value]) => {
    const names = open.map((each) => each.name).join(', ') || 'none'
    const { type } = findNamed(open, name) ?? refuse(`A caller cannot give "${name}". Its inputs are: ${names}.`)
    const plain =
      Value.safeParse(value).data ??
      refuse(`Input "${name}": give a text, a number, true or false. A long number needs quotes.`)
    // A sealed value would be opened for the run, and so let a caller place one of your secrets.
    if (isSealed(String(plain))) refuse(`Input "${name}": a value cannot refer to a secret.`)
    // In JSON, 1.234 is never a thousand.
    return [name, typeof plain === 'number' && type === 'number' ? padded(String(plain)) : String(plain)] as const
  })
  const values = Object.fromEntries(entries)
  const now = { now: new Date(clock.now()), timeZone: trigger.timeZone }
  resolveValues(open, values, now)
  return values
}

/** Queues a call, or finds the one that came with this key before. Calls of one trigger must be taken one at a time. */
export async function takeCall(
  { record, inbox }: TriggerParts,
  { body, key }: { body: unknown; key: string | undefined },
  services: TriggerServices,
): Promise<{ arrival: Arrival; isRepeat: boolean }> {
  const { library, vault, clock } = services
  const trigger = record.now
  const given = valuesOf(body, trigger, services)
  const values = await sealValues(library.summary(trigger.routineId).parameters, given, vault.values)
  const sorted = Object.entries(values).sort(([one], [other]) => (one < other ? -1 : 1))
  const once = key === undefined ? undefined : { key: digestOf(key), values: digestOf(sorted) }
  const earlier = once && inbox.arrivals.find((each) => each.once?.key === once.key)
  if (earlier?.once?.values === once?.values && earlier) return { arrival: earlier, isRepeat: true }
  if (earlier) throw new CallRefused(422, 'This Idempotency-Key has been used with other inputs.')

  const problem = trigger.isPaused ? 'It is paused.' : (inbox.damage ?? (await problemOf(trigger, services)))
  if (problem) throw new CallRefused(409, `This routine cannot be started now. ${problem}`)
  if (inbox.queue.length >= MOST_QUEUED_CALLS)
    throw new CallRefused(429, `${MOST_QUEUED_CALLS} calls are waiting for their turn. Send this one again later.`)
  const arrival = { id: randomUUID(), at: new Date(clock.now()).toISOString(), values, once, outcome: null }
  await inbox.update(({ arrivals }) => ({ arrivals: [...arrivals, arrival] }))
  return { arrival, isRepeat: false }
}

export async function reportOn({ id, outcome }: Arrival, services: TriggerServices): Promise<CallReport> {
  const present: Partial<LastRun> = outcome ? await presentState(outcome, services) : {}
  const { status = 'queued', runId = null, reason = null, facts = {} } = present
  const { verified = false, accepted = 0, unknown = 0 } = facts
  return {
    id,
    status,
    runId,
    reason: reason && services.redactor.text(reason),
    verified,
    changes: { accepted, unknown },
  }
}
