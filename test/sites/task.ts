import { spawnSync } from 'node:child_process'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { Action } from '#shared/model/actions'

const FOLDER = join(import.meta.dirname, 'tasks')

/** For the account that a task creates. */
export const NEW_PASSWORD = 'Tide-table-81'

const Step = z.object({
  /**
   * `on` stands for the ref on the first line of the observation that holds this text. `{{username}}`, `{{password}}`,
   * `{{newPassword}}`, `{{totp}}`, `{{account}}` and `{{folder}}` are filled in.
   */
  action: Action,
})
export type Step = z.infer<typeof Step>

const TaskFile = z.object({
  goal: z.string(),
  steps: z.array(Step),
  /** Shell commands for the app's data folder, and what each prints once the task is done. */
  checks: z.array(z.object({ command: z.string(), prints: z.string() })),
})
export type Task = z.infer<typeof TaskFile> & { name: string; app: string }

/** A task's file is named APP-NUMBER.json. */
export async function readTasks(): Promise<Task[]> {
  const read = async (file: string) => ({
    ...TaskFile.parse(JSON.parse(await readFile(join(FOLDER, file), 'utf8'))),
    name: file.replace('.json', ''),
    app: file.replace(/-.*/, ''),
  })
  return Promise.all((await readdir(FOLDER)).sort().map(read))
}

export function failedCheck({ checks }: Pick<Task, 'checks'>, cwd: string) {
  for (const { command, prints } of checks) {
    const printed = spawnSync('bash', ['-c', command], { cwd, encoding: 'utf8' }).stdout.trim()
    if (printed !== prints) return `${command} printed ${JSON.stringify(printed)}.`
  }
  return undefined
}
