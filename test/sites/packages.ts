/** Fetches packages into a folder. Nothing is installed on the system, so this needs no root. */

import { execFile } from 'node:child_process'
import { copyFile, mkdtempDisposable, readdir } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { messageOf } from '#shared/errors'
import type { Requirement } from './requirements.ts'

const run = promisify(execFile)
const scratchFolder = () => mkdtempDisposable(join(tmpdir(), 'wheelhouse-packages-'))

export const APT: Requirement = {
  name: "Debian's apt-get",
  probe: ['apt-get', '--version'],
  remedy: 'On another system, work in a container of Debian 12.',
}

export const MICROMAMBA: Requirement = {
  name: 'micromamba',
  probe: ['micromamba', '--version'],
  remedy: 'Put it on your PATH: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
}

/** Unpacks them in this order, without what they depend on. */
export async function unpackFromDebian(packages: string[], folder: string) {
  await using scratch = await scratchFolder()
  await run('apt-get', ['download', ...packages], { cwd: scratch.path }).catch((error: unknown) => {
    throw new Error(`${messageOf(error)}The lists of packages may be out of date. Run: sudo apt-get update`)
  })
  const archives = await readdir(scratch.path)
  for (const name of packages) {
    const archive = archives.find((file) => file.startsWith(`${name}_`))!
    await run('dpkg-deb', ['--extract', join(scratch.path, archive), folder])
  }
}

/** For a package that is a single program of the same name. */
export async function copyFromCondaForge(program: string, version: string, folder: string) {
  await using scratch = await scratchFolder()
  const prefix = join(scratch.path, 'environment')
  const flags = ['--yes', '--quiet', '--root-prefix', join(scratch.path, 'root'), '--prefix', prefix]
  const source = ['--override-channels', '--channel', 'conda-forge']
  await run('micromamba', ['create', ...flags, ...source, '--no-deps', `${program}=${version}`])
  await copyFile(join(prefix, 'bin', program), join(folder, program))
  // This takes it off the user's list of environments.
  await run('micromamba', ['env', 'remove', ...flags])
}
