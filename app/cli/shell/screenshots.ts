import { randomBytes } from 'node:crypto'
import { accessSync, constants, mkdirSync, statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { messageOf } from '#shared/errors'

/** The working directory and settings of the calling command, which differ from the keeper's. */
export interface CallerContext {
  cwd: string
  /** `SEE_ACT_ARCHIVE_DIR`. */
  archive?: string
}

export interface Destination {
  out?: string
  archived?: string
}

function writable(file: string): string {
  try {
    mkdirSync(dirname(file), { recursive: true })
    const existing = statSync(file, { throwIfNoEntry: false })
    if (existing?.isDirectory()) throw new Error('It is a folder.')
    accessSync(existing ? file : dirname(file), constants.W_OK)
    return file
  } catch (error) {
    throw new Error(`A picture cannot be saved as ${file}: ${messageOf(error)}`)
  }
}

/** Checked before the action, which must not be done if its picture would be lost. */
export function destinationOf(action: string, out: string | undefined, { cwd, archive }: CallerContext): Destination {
  if (!out && !archive) throw new Error(`${action} saves a picture, so it needs --out FILE or SEE_ACT_ARCHIVE_DIR.`)
  const name = `${new Date().toISOString().replace(/[:.]/g, '-')}-${action}-${randomBytes(3).toString('hex')}.png`
  return {
    ...(out && { out: writable(resolve(cwd, out)) }),
    ...(archive && { archived: writable(resolve(cwd, archive, name)) }),
  }
}

export async function save(base64: string, { out, archived }: Destination): Promise<Record<string, unknown>> {
  for (const file of [out, archived]) if (file) await writeFile(file, base64, 'base64')
  return { screenshot: out ?? archived, out, archived }
}
