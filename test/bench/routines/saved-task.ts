import type { Routine } from '#shared/model/routines'
import { type Site, startSite } from '../../sites/site.ts'
import { failedCheck, NEW_PASSWORD, type Task } from '../../sites/task.ts'
import type { Wheelhouse } from '../wheelhouse.ts'
import { runRoutine, saveRoutine } from './runs.ts'

/** By an input's name: its value in the saved run, and in the replay. */
export type Variation = Record<string, [saved: string, replayed: string]>

const valuesOf = (variation: Variation, which: 0 | 1) =>
  Object.fromEntries(Object.entries(variation).map(([name, values]) => [name, values[which]]))

/** Makes the vault hold this instance's password, for this instance's address. */
export async function storeCredentials({ client }: Wheelhouse, task: Task, { url, username, password }: Site) {
  const credentials = [{ name: task.name, username, password }]
  if (JSON.stringify(task.steps).includes('{{newPassword}}')) {
    credentials.push({ name: `${task.name}-new`, username: '', password: NEW_PASSWORD })
  }
  const stored = (await client.call('credentials.list', {})).map(({ name }) => name)
  for (const credential of credentials) {
    const command = stored.includes(credential.name) ? 'credentials.change' : 'credentials.add'
    await client.call(command, { ...credential, totp: null, origins: [url] })
  }
}

export async function onFreshData<Result>(wheelhouse: Wheelhouse, task: Task, work: (site: Site) => Promise<Result>) {
  const site = await startSite(task.app)
  try {
    await storeCredentials(wheelhouse, task, site)
    return await work(site)
  } finally {
    await site.stop()
  }
}

/** What a task's steps leave to be filled in. */
export const knownFor = (task: Task, site: Site) => ({
  username: `{{secret:${task.name}.username}}`,
  password: `{{secret:${task.name}.password}}`,
  totp: `{{secret:${task.name}.totp}}`,
  account: task.name,
  newPassword: `{{secret:${task.name}-new.password}}`,
  folder: site.data,
})

export function saveTask(wheelhouse: Wheelhouse, task: Task, site: Site, variation: Variation, name = task.name) {
  return saveRoutine(wheelhouse, {
    name,
    goal: task.goal,
    url: site.url,
    allowFiles: [site.upload],
    steps: task.steps,
    known: knownFor(task, site),
    parameters: valuesOf(variation, 0),
  })
}

export function replayTask(wheelhouse: Wheelhouse, { id, procedure }: Routine, site: Site, variation: Variation) {
  const files = procedure.parameters.filter(({ type }) => type === 'file').map(({ name }) => [name, site.upload])
  const values = { ...Object.fromEntries(files), ...valuesOf(variation, 1) }
  return runRoutine(wheelhouse, { routine: id, url: site.url, values, allowFiles: [site.upload] })
}

/** The task's checks on the server, with the replay's values in the place of the saved ones. */
export function failedCheckWith({ checks }: Task, site: Site, variation: Variation) {
  const vary = (text: string) =>
    Object.values(variation).reduce((varied, [saved, replayed]) => varied.replaceAll(saved, replayed), text)
  return failedCheck(
    { checks: checks.map(({ command, prints }) => ({ command: vary(command), prints: vary(prints) })) },
    site.data,
  )
}
