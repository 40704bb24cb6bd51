import { resolve } from 'node:path'
import type { Client } from '#shared/commands/client'
import { type ParameterValues, RoutineKey } from '#shared/model/routines'
import { ReplayRequest } from '#shared/model/runs'
import { WebAddress } from '#shared/text/address'
import { findNamed } from '#shared/text/names'
import { valuesUsed } from '#shared/text/values-used'
import { apiKeyFor, report } from '../runs/run.ts'
import { type OptionFlags, optionsOf, type OutputFlags, parse } from '../runs/run-request.ts'
import { printNote } from '../terminal/terminal.ts'

export interface ReplayFlags extends OptionFlags {
  param?: ParameterValues
  environment?: string
  atVersion?: number
  url?: string
}

export function replayRequestOf(name: string, flags: ReplayFlags): ReplayRequest {
  const options = optionsOf(flags)
  return ReplayRequest.parse({
    ...options,
    routine: parse('NAME', RoutineKey, name),
    version: flags.atVersion,
    url: parse('--url', WebAddress.optional(), flags.url),
    values: parse('--param', ReplayRequest.shape.values, flags.param),
    environment: flags.environment,
    heals: options.decider !== undefined,
    whenLost: 'fail',
    learnsFromLiveView: true,
  })
}

/** The values, with each file's path made absolute: the engine may have another working directory. */
export async function withWholePaths(
  client: Client,
  { routine, version, values }: Pick<ReplayRequest, 'routine' | 'version' | 'values'>,
): Promise<ParameterValues> {
  const { parameters } = (await client.call('routines.get', { routine, version })).procedure
  const isFile = (name: string): boolean => findNamed(parameters, name)?.type === 'file'
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, value && isFile(name) ? resolve(value) : value]),
  )
}

/** An input that is left out takes its default, which is easily forgotten. So each value is named, unless it runs just as it was given: it may yet turn out to be a secret. */
export async function noteValues(
  client: Client,
  { routine, version, values }: Pick<ReplayRequest, 'routine' | 'version' | 'values'>,
): Promise<void> {
  const { parameters } = (await client.call('routines.get', { routine, version })).procedure
  for (const { name, value, isDefault } of await valuesUsed(client, parameters, values))
    if (!Object.values(values).includes(value))
      printNote(`${name}: ${JSON.stringify(value)}${isDefault ? ' (its default, since no --param gives it)' : ''}`)
}

export function runRoutine(name: string, flags: ReplayFlags & OutputFlags): Promise<void> {
  return report(flags, () => {
    const request = replayRequestOf(name, flags)
    return async (client) => {
      const values = await withWholePaths(client, request)
      await noteValues(client, { ...request, values })
      const apiKey = await apiKeyFor(client, request.decider)
      return client.call('routines.run', { ...request, values, apiKey, endsWithClient: true })
    }
  })
}
