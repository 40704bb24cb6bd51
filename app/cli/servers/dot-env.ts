import { readFile } from 'node:fs/promises'
import { parseEnv } from 'node:util'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { hasCode } from '#main/base/store/files'
import { messageOf, WheelhouseError } from '#shared/errors'

/** Adds what `.env` in the working directory sets, and the environment does not. PowerShell saves one as UTF-16. */
export async function loadDotEnv(): Promise<void> {
  const bytes = await readFile('.env').catch((error: unknown) => {
    // Python's virtual environments are often folders of this name.
    if (hasCode(error, 'ENOENT', 'EISDIR')) return new Uint8Array()
    throw new WheelhouseError('usage', `Could not read .env: ${messageOf(error)}`)
  })
  for (const [name, value] of Object.entries(parseEnv(legacyHookDecode(bytes)))) if (value) process.env[name] ||= value
}

/** Takes it out of the environment, so that no browser or other child process inherits it. */
export function takeVariable(name: string): string | undefined {
  const value = process.env[name]?.trim()
  delete process.env[name]
  return value || undefined
}
