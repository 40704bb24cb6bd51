/** A journal hides the secrets in a run's request. To resume or repeat the run, the whole request is kept beside it, sealed. */

import { join } from 'node:path'
import { z } from 'zod'
import type { Vault } from '#main/accounts/vault/vault'
import { secretsIn } from '#main/secrets/scrub'
import { refuse, WheelhouseError } from '#shared/errors'
import { type Amendments, RunSpec } from '#shared/model/runs'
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
  const { goal = shown.goal, values, approve = spec.approve, rehearse = spec.rehearse } = amendments
  const { routine } = spec
  if (values && !routine) refuse('Only the run of a routine has values.')
  if (amendments.goal && routine) refuse('The run of a routine has no goal to change.')
  if (goal !== shown.goal && goal.includes(REDACTED))
    refuse(`Write the secret out again where the goal says ${REDACTED}.`)
  const whole = ([name, value]: [string, string]): [string, string] => [
    name,
    value === shown.routine?.values[name] ? (routine?.values[name] ?? value) : value,
  ]
  return {
    ...spec,
    goal: goal === shown.goal ? spec.goal : goal,
    approve,
    rehearse,
    routine: routine && {
      ...routine,
      values: values ? Object.fromEntries(Object.entries(values).map(whole)) : routine.values,
    },
    earlierWrites: writesOfAllTries(events),
  }
}

/** Otherwise the site would be sent the word that stands for a secret. */
export function assertNothingHidden({ url, routine }: RunSpec): void {
  const [input] = Object.entries(routine?.values ?? {}).find(([, value]) => value.includes(REDACTED)) ?? []
  if (input) refuse(`The input "${input}" is a secret, and was not kept. Run the routine again, and give it.`)
  if ((routine ? routine.startsAt : url)?.includes(REDACTED))
    refuse('The start address held a secret, which was not kept. Start a new run.')
}
