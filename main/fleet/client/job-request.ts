/** From what a run is to do, to the job that does it on a worker. */

import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { z } from 'zod'
import { usernamesOf } from '#main/accounts/usernames'
import type { Vault } from '#main/accounts/vault/vault'
import { MB } from '#main/base/loopback/sockets'
import type { Store } from '#main/base/store/store'
import type { StandingApprovals } from '#main/policy/standing-approvals'
import { stepsOfRun } from '#main/routines/calls'
import { definitionOfStep } from '#main/routines/steps/registry'
import type { ResolvedRequest } from '#main/runs/kinds/request'
import { actingAsFor } from '#main/runs/sign-in/run-account'
import { messageOf, refuse } from '#shared/errors'
import type { LinkedProcedure } from '#shared/model/routines'
import { type Grants, type JobFile, type JobRequest, MOST_FILE_BYTES } from './jobs.ts'

type Request = z.input<typeof JobRequest>

export interface RequestSources {
  store: Store
  vault: Vault
  standingApprovals: StandingApprovals
}

/** Only what the request names leaves the vault. */
async function grantsOf(resolved: ResolvedRequest, { accounts }: Vault): Promise<Grants> {
  await actingAsFor(resolved, resolved.procedure, accounts)
  const granted = (resolved.fleet?.credentials ?? []).map((name) => accounts.get(name, 'password'))
  const credentials = await Promise.all(
    granted.map(async ({ name, formerNames }) => ({ ...(await accounts.read(name)), former_names: formerNames })),
  )
  if (resolved.login === null) return { credentials }
  if (accounts.profileOf(resolved.login))
    refuse(
      `"${resolved.login}" stays signed in through a browser profile, which cannot go to a worker. Run it on this computer.`,
    )
  const state = await accounts.readSignIn(resolved.login)
  const account = accounts.get(resolved.login)
  const { name, formerNames, terms, signIn } = account
  const origins = signIn?.origins ?? []
  return {
    credentials,
    login: { name, former_names: formerNames, origins, terms, usernames: usernamesOf(account), state },
  }
}

async function fileOf(path: string): Promise<JobFile> {
  const { size } = await stat(path).catch((error: unknown) => refuse(`Could not read ${path}: ${messageOf(error)}`))
  if (size > MOST_FILE_BYTES) refuse(`${path} is over ${MOST_FILE_BYTES / MB} MB, which is too large for a worker.`)
  return { name: basename(path), base64: await readFile(path, 'base64') }
}

function workOf(resolved: ResolvedRequest): Partial<Request> {
  const { goal, url, procedure, env } = resolved
  if (resolved.kind !== 'routine' || !procedure) return { goal, url }
  const { id, name, version, values, heals, whenLost, startedBy, timeZone } = resolved.routine
  const files = procedure.parameters.filter(({ type }) => type === 'file')
  return {
    routine: { id, name, version, procedure, env, started_by: startedBy },
    params: { ...values, ...Object.fromEntries(files.map(({ name }) => [name, basename(values[name] ?? '')])) },
    time_zone: timeZone,
    heals,
    when_lost: whenLost,
  }
}

/** A worker has neither the operator's files nor what a routine remembers. */
function assertPortable(procedure: LinkedProcedure): void {
  for (const step of stepsOfRun(procedure)) {
    const why = definitionOfStep(step).needsThisComputer?.(step)
    if (why) refuse(`A step of this routine ${why}, which a worker cannot do. Run it on this computer.`)
  }
}

export async function jobRequestOf(
  resolved: ResolvedRequest,
  { store, vault, standingApprovals }: RequestSources,
): Promise<Request> {
  if (resolved.browser.kind !== 'hidden') refuse('A worker uses its own browser, and not a window on this computer.')
  if (resolved.kind === 'steps') refuse('Save the steps as a routine, to run them on a worker.')
  if (resolved.procedure) assertPortable(resolved.procedure)
  const own = resolved.kind === 'routine' ? [resolved.routine, ...(resolved.routine.called ?? [])] : []
  const routineIds = own.map(({ id }) => id)
  const settings = store.settings.stored
  return {
    ...workOf(resolved),
    ...(await grantsOf(resolved, vault)),
    files: await Promise.all([...new Set(resolved.allowFiles)].map(fileOf)),
    approve: resolved.approve,
    asks_once_signed_in: resolved.asksOnceSignedIn,
    trusts_untaught_steps: resolved.trustsUntaughtSteps,
    rehearse: resolved.rehearse,
    earlier_writes: resolved.earlierWrites,
    vision: resolved.vision,
    allow_origins: resolved.allowOrigins,
    asks_before_leaving: resolved.asksBeforeLeaving,
    standing_approvals: standingApprovals.list().filter(({ routine }) => !routine || routineIds.includes(routine.id)),
    max_steps: resolved.maxSteps ?? (resolved.kind === 'routine' ? undefined : settings.maxSteps),
    max_minutes: resolved.maxMinutes ?? settings.maxMinutes,
    max_cost_usd: resolved.maxCostUsd ?? settings.maxCostUsd ?? undefined,
    at_limit: resolved.atLimit,
    wait_minutes: resolved.waitMinutes,
    result_schema: resolved.resultSchema,
  }
}
