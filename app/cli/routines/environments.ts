import { ParameterName } from '#shared/model/routines'
import { findNamed, foldName } from '#shared/text/names'
import { callEngine, withoutSecrets, withVaultIfOpen } from '../engine/with-engine.ts'
import { parse } from '../runs/run-request.ts'
import { confirmRemoval, listOfDependents } from '../terminal/ask.ts'
import { columns, printJson, printText } from '../terminal/terminal.ts'

/** The addresses that are not named stay, and an empty one is removed. */
export async function set(name: string, changes: Record<string, string>): Promise<void> {
  const changed = new Set(Object.keys(changes).map((key) => foldName(parse(key, ParameterName, key))))
  await withVaultIfOpen(async (client) => {
    const before = findNamed(await client.call('environments.list', {}), name)
    const kept = Object.entries(before?.urls ?? {}).filter(([key]) => !changed.has(foldName(key)))
    const urls = Object.fromEntries([...kept, ...Object.entries(changes).filter(([, url]) => url !== '')])
    await client.call('environments.save', { name: before?.name ?? name, urls })
  })
  printText(`Saved "${name}".`)
}

export async function list({ json }: { json?: true }): Promise<void> {
  const environments = await callEngine('environments.list', {})
  const rows = environments.flatMap(({ name, urls }) => Object.entries(urls).map((entry) => [name, ...entry]))
  if (json) printJson(environments)
  else printText(columns(rows) || 'There are no environments yet. Add one with: wheelhouse environment set')
}

export function remove(name: string, { yes }: { yes?: true }): Promise<void> {
  return withoutSecrets(async (client) => {
    const dependents = await client.call('environments.dependents', { name })
    await confirmRemoval(name, dependents, { yes })
    await client.call('environments.delete', { name })
    printText(`Removed "${name}".${listOfDependents(dependents)}`)
  })
}
