/** A journal hides the secrets in a run's request. To resume or repeat the run, the whole request is kept beside it, sealed. */

import { join } from 'node:path'
import { z } from 'zod'
import type { Vault } from '#main/accounts/vault/vault'
import { secretsIn } from '#main/secrets/scrub'
import { refuse, WheelhouseError } from '#shared/errors'
import { type Amendments, routineOf, RunSpec } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import { writesOfAllTries } from '#shared/model/runs/tries'
import { REDACTED } from '#shared/secrets'

/** `secrets` are those that it is known to hold. */
const KeptRequest = z.object({ spec: RunSpec, secrets: z.array(z.string()) })
export type KeptRequest = z.infer<typeof KeptRequest>

const pathIn = (folder: string): string => join(folder, 'request.sealed')

export function specOf([first]: RunEvent[]): RunSpec {
  if (first?.type !== 'created') throw new WheelhouseError('failed', 'The start of this run was not recorded.')
  return first.spec
}

/** Where the vault cannot be used, nothing is kept, and the secret has to be given again. */
export async function keepRequest(folder: string, vault: Vault, spec: RunSpec, known: string[]): Promise<void> {
  await vault.writeSealed(pathIn(folder), { spec, secrets: secretsIn(spec, known) }).catch(() => {})
}

export async function readRequest(folder: string, vault: Vault, events: RunEvent[]): Promise<KeptRequest> {
  return (await vault.readSealed(pathIn(folder), KeptRequest)) ?? { spec: specOf(events), secrets: [] }
}

/**
 * For a run that repeats the run of these events, and so must know what that one may have sent. What is given back just as
 * the journal shows it stands for what the journal hides.
 */
export function specToRepeat(events: RunEvent[], amendments: Amendments, spec = specOf(events)): RunSpec {
  const shown = specOf(events)
  const { goal = shown.goal, url, values, approve = spec.approve, rehearse = spec.rehearse } = amendments
  if (values && spec.kind !== 'routine') refuse('Only the run of a routine has values.')
  if (amendments.goal && spec.kind === 'routine') refuse('The run of a routine has no goal to change.')
  if (goal !== shown.goal && goal.includes(REDACTED))
    refuse(`Write the secret out again where the goal says ${REDACTED}.`)
  if (url && spec.kind === 'routine') refuse('The run of a routine starts where its routine says.')
  if (url?.includes(REDACTED)) refuse(`Write the secret out again where the start address says ${REDACTED}.`)
  const amended = {
    url: url ?? spec.url,
    goal: goal === shown.goal ? spec.goal : goal,
    approve,
    rehearse,
    browser: amendments.browser ?? spec.browser,
    login: amendments.login === undefined ? spec.login : amendments.login,
    earlierWrites: writesOfAllTries(events),
  }
  if (spec.kind !== 'routine' || !values) return { ...spec, ...amended }
  const { routine } = spec
  const whole = ([name, value]: [string, string]): [string, string] => [
    name,
    value === routineOf(shown)?.values[name] ? (routine.values[name] ?? value) : value,
  ]
  return { ...spec, ...amended, routine: { ...routine, values: Object.fromEntries(Object.entries(values).map(whole)) } }
}

/** Otherwise the site would be sent the word that stands for a secret. */
export function assertNothingHidden(spec: RunSpec): void {
  const routine = routineOf(spec)
  const [input] = Object.entries(routine?.values ?? {}).find(([, value]) => value.includes(REDACTED)) ?? []
  if (input) refuse(`The input "${input}" is a secret, and was not kept. Run the routine again, and give it.`)
  if ((routine ? routine.startsAt : spec.url)?.includes(REDACTED))
    refuse('The start address held a secret, which was not kept. Start a new run.')
}
