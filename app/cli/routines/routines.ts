import type { Parameter, Procedure, Routine } from '#shared/model/routines'
import { branchesOf, numberOfStep, sentenceOf, type Step } from '#shared/model/steps'
import { REDACTED } from '#shared/secrets'
import { amount } from '#shared/text/format'
import { callEngine, callWithVault, withoutSecrets } from '../engine/with-engine.ts'
import { runIdOf } from '../runs/run-request.ts'
import { confirmRemoval, listOfDependents } from '../terminal/ask.ts'
import { codeLines, columns, oneLine, printJson, printNote, printText } from '../terminal/terminal.ts'

type Json = { json?: true }

export function section(title: string, body: string): string[] {
  return body ? [`\n${title}:\n${body.replace(/^/gm, '  ')}`] : []
}

function parameterRow({ name, type, format, default: preset, secret }: Parameter): string[] {
  const kind = secret ? 'secret' : format ? `${type} (${format})` : type
  return [name, kind, preset === null ? 'must be given' : `default: ${secret ? REDACTED : preset}`]
}

function stepLines(steps: Step[], all = steps): string[] {
  const indented = (lines: string[]): string[] => lines.map((line) => `   ${line}`)
  return steps.flatMap((step) => [
    `${numberOfStep(all, step.id)}. ${oneLine(step.name || sentenceOf(step))}`,
    ...indented(step.kind === 'script' ? codeLines(step.code) : []),
    ...branchesOf(step).flatMap(({ field, steps: inner }) => [
      ...(field === 'otherwise' && inner.length > 0 ? ['   Otherwise:'] : []),
      ...indented(stepLines(inner, all)),
    ]),
  ])
}

/** What a routine takes and does. */
export function contentsOf({ url, parameters, steps }: Procedure): string[] {
  return [
    `Starts at ${oneLine(url)}`,
    ...section('Inputs', columns(parameters.map(parameterRow))),
    ...section('Steps', stepLines(steps).join('\n')),
  ]
}

/** A line about the routine, its contents, and then any `remarks`. */
export function printRoutine(heading: string, routine: Routine, { json }: Json, remarks: string[] = []): void {
  if (json) return printJson(routine)
  const versions = routine.versions.map(({ number, createdAt, note }) => [
    String(number),
    new Date(createdAt).toLocaleString(),
    note,
  ])
  printText(
    [
      heading,
      ...(routine.notice ? [routine.notice] : []),
      ...contentsOf(routine.procedure),
      ...section('Versions', versions.length > 1 ? columns(versions) : ''),
      ...remarks,
    ].join('\n'),
  )
}

export async function accept(id: string): Promise<void> {
  const runId = runIdOf(id)
  const { name, version } = await callWithVault('routines.acceptFixes', { runId })
  printText(`Saved version ${version} of "${name}".`)
}

export async function list({ json }: Json): Promise<void> {
  const [routines, { value: status }] = await withoutSecrets((client) =>
    Promise.all([client.call('routines.list', {}), client.watch('upkeep.status', {}).next()]),
  )
  for (const damage of status?.damage ?? []) if (damage.includes('routine.json')) printNote(damage)
  const rows = routines.map(({ name, version, stepCount, parameters, url }) => [
    name,
    `version ${version}`,
    amount(stepCount, 'step'),
    parameters.map((each) => each.name).join(', '),
    url,
  ])
  if (json) printJson(routines)
  else printText(columns(rows) || 'There are no routines yet. Save a run with: wheelhouse routine save')
}

export async function show(name: string, flags: Json & { atVersion?: number }): Promise<void> {
  const routine = await callEngine('routines.get', { routine: name, version: flags.atVersion })
  const { intent } = routine.procedure
  printRoutine(`${routine.name}, version ${routine.version}${intent && `\n${oneLine(intent)}`}`, routine, flags)
}

export function rename(routine: string, name: string): Promise<void> {
  return withoutSecrets(async (client) => {
    const dependents = await client.call('routines.dependents', { routine, name })
    await client.call('routines.rename', { routine, name })
    printText(`Renamed "${routine}" to "${name.trim()}".${listOfDependents(dependents)}`)
  })
}

export function rollBack(routine: string, version: number): Promise<void> {
  return withoutSecrets(async (client) => {
    const { procedure } = await client.call('routines.get', { routine, version })
    const dependents = await client.call('routines.dependents', { routine, procedure })
    const { name, version: latest } = await client.call('routines.rollBack', { routine, version })
    printText(
      `Saved version ${latest} of "${name}", which is a copy of version ${version}.${listOfDependents(dependents)}`,
    )
  })
}

export function remove(routine: string, { yes }: { yes?: true }): Promise<void> {
  return withoutSecrets(async (client) => {
    const dependents = await client.call('routines.dependents', { routine })
    // A batch's results cannot be made again.
    await confirmRemoval(routine, dependents, { yes, needsYes: dependents.some(({ kind }) => kind === 'batch') })
    await client.call('routines.delete', { routine })
    printText(`Deleted "${routine}".${listOfDependents(dependents)}`)
  })
}
