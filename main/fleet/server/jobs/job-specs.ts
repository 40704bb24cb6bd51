/** From a request to a job's spec. What is wrong with it is said now, and not by a worker an hour later. */

import { randomUUID } from 'node:crypto'
import { parseAction } from '#main/actions/parse'
import { MB } from '#main/base/loopback/sockets'
import { JobOptions, type JobRequest, MOST_FILE_BYTES } from '#main/fleet/client/jobs'
import { findCalls } from '#main/routines/calls'
import { readRoutineFile } from '#main/routines/export/routine-file'
import { resolveValues } from '#main/routines/inputs/parameters'
import { withSecretInputs } from '#main/routines/inputs/secret-inputs'
import { startingAt, withEnvironmentFilled } from '#main/routines/relocate'
import { fillAddress } from '#main/routines/templates'
import { refuseProblems, validated } from '#main/routines/validate'
import { messageOf, refuse } from '#shared/errors'
import type { CalledRoutine, LinkedProcedure, Procedure } from '#shared/model/routines'
import { StartAddress } from '#shared/text/address'
import { findNamed, foldName } from '#shared/text/names'
import type { JobSpec } from '../../protocol.ts'
import { withApproval } from '../../spec.ts'

type Routine = NonNullable<JobRequest['routine']>

function assertDistinct(what: string, named: { name: string }[]): void {
  const names = named.map(({ name }) => foldName(name))
  const twin = named.find((_, index) => names.indexOf(names[index] ?? '') !== index)
  if (twin) refuse(`Two ${what} are named "${twin.name}".`)
}

function routineOf(given: Routine): Exclude<Routine, string> {
  if (typeof given !== 'string') return given
  return { ...readRoutineFile(given), id: randomUUID(), version: 1, env: {} }
}

/** The routines that it runs must have come with it. */
async function linked(name: string, procedure: Procedure, sent: CalledRoutine[] = []): Promise<LinkedProcedure> {
  const { called, problems } = await findCalls({ name, procedure }, async (wanted) => {
    const callee = findNamed(sent, wanted) ?? refuse(`"${wanted}" has not come with the job. Start it from Wheelhouse.`)
    return { ...callee, procedure: validated(callee.procedure) }
  })
  refuseProblems(procedure, problems)
  return called.length > 0 ? { ...procedure, called } : procedure
}

async function replayOf(given: Routine, request: JobRequest): Promise<Pick<JobSpec, 'url' | 'routine'>> {
  const { id, name, version, env, started_by: startedBy, procedure: sent } = routineOf(given)
  const procedure = withEnvironmentFilled(
    validated(withSecretInputs(request.url ? startingAt(sent, request.url) : sent)),
    null,
  )
  // A file's name stands for one that came with the job, and not for a path on this machine.
  const parameters = procedure.parameters.map((each) =>
    each.type === 'file' ? { ...each, type: 'text' as const } : each,
  )
  const values = resolveValues(parameters, request.params, { now: new Date(), timeZone: request.time_zone })
  for (const { name: parameter, type } of procedure.parameters)
    if (type === 'file' && !request.files.some((file) => file.name === values[parameter]))
      refuse(`The input "${parameter}" must name one of the job's files.`)

  const url = StartAddress.safeParse(fillAddress(procedure.url, values)).data
  const { heals, when_lost: whenLost } = request
  return {
    url: url ?? refuse(`"${name}" starts at ${procedure.url}, which is no web address.`),
    routine: {
      spec: { id, name, version, values, environment: null, heals, whenLost, startedBy, timeZone: request.time_zone },
      procedure: await linked(name, procedure, sent.called),
      env,
    },
  }
}

export async function jobSpecOf(request: JobRequest): Promise<JobSpec> {
  const { url, goal, steps, routine, files, credentials, login } = request
  assertDistinct('files', files)
  assertDistinct('credentials', credentials)
  if (files.reduce((bytes, { base64 }) => bytes + Buffer.byteLength(base64, 'base64'), 0) > MOST_FILE_BYTES)
    refuse(`The files of a job may hold at most ${MOST_FILE_BYTES / MB} MB.`)
  for (const [index, step] of (steps ?? []).entries()) {
    try {
      parseAction(step)
    } catch (error) {
      refuse(`steps.${index}: ${messageOf(error)}`)
    }
  }
  const work =
    routine === undefined
      ? { url: url ?? refuse('url: Give the start page'), goal, steps }
      : await replayOf(routine, request)
  const granted = { credentials: credentials.map(({ name }) => name), login: login?.name ?? null }
  return withApproval({ ...JobOptions.parse(request), ...work, granted }, login !== undefined)
}
