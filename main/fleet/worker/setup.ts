/** From a claim to all that a run begins with, in a folder of the job's own. */

import { randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import filenamify from 'filenamify'
import { parseAction } from '#main/actions/parse'
import type { JobFile } from '#main/fleet/client/jobs'
import type { ServerApi } from '#main/fleet/client/server-api'
import { SiteRules } from '#main/policy/site-rules'
import { taughtOriginsOf } from '#main/routines/taught-writes'
import type { RunSetup } from '#main/runs/core/run-setup'
import { RunLogin } from '#main/runs/sign-in/run-login'
import { WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { RunId } from '#shared/model/runs'
import type { Claim, JobSpec } from '../protocol.ts'
import type { Scratch } from '../scratch.ts'
import { specOf, withApproval } from '../spec.ts'
import { deciderOf } from './decider.ts'

type Paths = Map<string, string>

/** A folder for each, since two names may come to the same on this system. */
async function writeFiles(folder: string, files: JobFile[]): Promise<Paths> {
  const paths: Paths = new Map()
  for (const [index, { name, base64 }] of files.entries()) {
    const own = join(folder, 'given', String(index))
    const path = join(own, filenamify(name, { maxLength: 200 }))
    await mkdir(own, { recursive: true })
    await writeFile(path, base64, 'base64')
    paths.set(name, path)
  }
  return paths
}

function withPaths(action: Action, paths: Paths): Action {
  const { files } = action
  return Array.isArray(files)
    ? { ...action, files: files.map((name: unknown) => paths.get(String(name)) ?? name) }
    : action
}

function routineWithPaths({ spec, ...routine }: NonNullable<JobSpec['routine']>, paths: Paths): JobSpec['routine'] {
  const files = routine.procedure.parameters.filter(({ type }) => type === 'file')
  const placed = Object.fromEntries(files.map(({ name }) => [name, paths.get(spec.values[name] ?? '') ?? '']))
  return { ...routine, spec: { ...spec, values: { ...spec.values, ...placed } } }
}

async function fillVault({ vault: { accounts } }: Scratch, { credentials, login }: Claim): Promise<void> {
  if (login) {
    await accounts.keepSignIn(login.name, { ...login, usernames: login.usernames ?? {} })
    await accounts.setTerms(login.name, login.terms)
  }
  for (const credential of credentials) {
    await accounts.add(credential)
    // Reading a password teaches it to the redactor, in case the site shows it before it is typed.
    await accounts.read(credential.name)
  }
  for (const { name, former_names: formerNames } of [...credentials, ...(login ? [login] : [])])
    if (formerNames?.length) await accounts.rename(name, name, formerNames)
}

export async function setUp(claim: Claim, scratch: Scratch, api: ServerApi, isVisible: boolean): Promise<RunSetup> {
  const { folder, store, vault } = scratch
  const isAutonomous = claim.execution_mode === 'autonomous'
  if (isAutonomous ? !claim.goal : !claim.steps)
    throw new WheelhouseError('usage', `This job has no ${isAutonomous ? 'goal' : 'steps'}.`)
  const id = RunId.safeParse(claim.id).data ?? randomUUID()
  await fillVault(scratch, claim)
  if (claim.standing_approvals.length > 0) await store.approvals.update(() => claim.standing_approvals)
  const paths = await writeFiles(folder, claim.files)
  const routine = claim.routine && routineWithPaths(claim.routine, paths)

  const spec = {
    ...specOf({
      ...withApproval(claim, claim.login !== undefined),
      routine,
      goal: isAutonomous ? claim.goal : undefined,
    }),
    browser: { kind: isVisible ? 'window' : 'hidden' } as const,
    allowFiles: [...paths.values()],
    login: claim.login?.name ?? null,
  }
  // Another's API may well serve the pages too.
  const siteRules = new SiteRules(spec, claim.server ? [api.baseUrl] : [])
  if (routine) siteRules.trust(...taughtOriginsOf(routine.procedure))
  const closure = siteRules.whyBlocked(spec.url)
  if (closure) throw new WheelhouseError('usage', closure)
  return {
    id,
    spec,
    siteRules,
    decider: spec.decider.kind === 'none' ? null : deciderOf(api, claim),
    procedure: routine?.procedure,
    env: routine?.env,
    actions: isAutonomous || routine ? undefined : claim.steps?.map((step) => parseAction(withPaths(step, paths))),
    login: await RunLogin.open(spec, { folder: store.runFolder(id), vault, siteRules, procedure: routine?.procedure }),
  }
}
