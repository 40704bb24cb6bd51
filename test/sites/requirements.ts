import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

/** A program that the launcher leaves to the user to install. */
export interface Requirement {
  name: string
  /** A command that succeeds if it is there. */
  probe: [program: string, ...args: string[]]
  remedy: string
}

export const fromDebian = (name: string, probe: Requirement['probe'], packages = name): Requirement => ({
  name,
  probe,
  remedy: `Run: sudo apt-get install ${packages}`,
})

/** The tasks' checks read the databases with it. */
export const SQLITE = fromDebian('sqlite3', ['sqlite3', '-version'])

/** Throws an error that names all that is missing, and how to get each. */
export async function checkRequirements(app: string, requirements: Requirement[]) {
  const missing: string[] = []
  for (const { name, probe, remedy } of requirements) {
    const [program, ...args] = probe
    await promisify(execFile)(program, args).catch(() => missing.push(`${app} needs ${name}. ${remedy}`))
  }
  if (missing.length > 0) throw new Error(missing.join('\n'))
}
