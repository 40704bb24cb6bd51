/** From what a run is to do, to the job that does it on a worker. */

import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { z } from 'zod'
import { usernamesOf } from '#main/accounts/usernames'
import type { Vault } from '#main/accounts/vault/vault'
import { MB } from '#main/base/loopback/sockets'
import type { Store } from '#main/base/store/store'
import type { StandingApprovals } from '#main/policy/standing-approvals'
import type { Order } from '#main/runs/preparation'
import { actingAsFor } from '#main/runs/sign-in/run-account'
import { messageOf, refuse } from '#shared/errors'
import { type Grants, type JobFile, type JobRequest, MOST_FILE_BYTES } from './jobs.ts'

type Request = z.input<typeof JobRequest>

export interface RequestSources {
  store: Store
  vault: Vault
  standingApprovals: StandingApprovals
}

/** Only what the order names leaves the vault. */
async function grantsOf(order: Order, { accounts }: Vault): Promise<Grants> {
  await actingAsFor(order, order.procedure, accounts)
  const granted = (order.fleet?.credentials ?? []).map((name) => accounts.get(name, 'password'))
  const credentials = await Promise.all(
    granted.map(async ({ name, formerNames }) => ({ ...(await accounts.read(name)), former_names: formerNames })),
  )
  if (order.login === null) return { credentials }
  const state = await accounts.readSignIn(order.login)
  const account = accounts.get(order.login)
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

function workOf({ goal, url, routine, procedure, env }: Order): Partial<Request> {
  if (!routine || !procedure) return { goal, url }
  const { id, name, version, values, heals, whenLost, startedBy } = routine
  const files = procedure.parameters.filter(({ type }) => type === 'file')
  return {
    routine: { id, name, version, procedure, env, started_by: startedBy },
    params: { ...values, ...Object.fromEntries(files.map(({ name }) => [name, basename(values[name] ?? '')])) },
    heals,
    when_lost: whenLost,
  }
}

export async function jobRequestOf(
  order: Order,
  { store, vault, standingApprovals }: RequestSources,
): Promise<Request> {
  if (order.browser.kind !== 'hidden') refuse('A worker uses its own browser, and not a window on this computer.')
  if (order.steps) refuse('Save the steps as a routine, to run them on a worker.')
  const settings = store.settings.stored
  return {
    ...workOf(order),
    ...(await grantsOf(order, vault)),
    files: await Promise.all([...new Set(order.allowFiles)].map(fileOf)),
    approve: order.approve,
    asks_once_signed_in: order.asksOnceSignedIn,
    trusts_untaught_steps: order.trustsUntaughtSteps,
    rehearse: order.rehearse,
    earlier_writes: order.earlierWrites,
    vision: order.vision,
    allow_origins: order.allowOrigins,
    asks_before_leaving: order.asksBeforeLeaving,
    standing_approvals: standingApprovals.list().filter(({ routine }) => !routine || routine.id === order.routine?.id),
    max_steps: order.maxSteps ?? (order.routine ? undefined : settings.maxSteps),
    max_minutes: order.maxMinutes ?? settings.maxMinutes,
    max_cost_usd: order.maxCostUsd ?? settings.maxCostUsd ?? undefined,
    at_limit: order.atLimit,
    result_schema: order.resultSchema,
  }
}
