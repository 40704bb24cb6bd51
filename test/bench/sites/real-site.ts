import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { z } from 'zod'
import { freePort } from '#test/support/free-port'

export const SITES_FOLDER = process.env.SITES_DIR ?? join(import.meta.dirname, '../../../../shared/sites')
const SITES = join(SITES_FOLDER, 'sites')
const Started = z.object({ url: z.string(), username: z.string(), password: z.string() })

/** Where `sites install` has unpacked an app. */
export const installed = (app: string) =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'real-sites', app)

async function firstLine(stream: Readable) {
  for await (const line of createInterface(stream)) return line
  return ''
}

/** One of the real apps, with fresh data. */
export async function startSite(app: string) {
  const child = spawn(SITES, ['start', app, String(await freePort())], { stdio: ['ignore', 'pipe', 'pipe'] })
  await once(child, 'spawn')
  const [said, started] = await Promise.all([firstLine(child.stderr), firstLine(child.stdout)])
  if (!started) throw new Error(`${app} did not start. ${said}`)
  const data = said.replace('sites: data in ', '')
  const upload = join(data, 'contract.pdf')
  await writeFile(upload, '%PDF-1.4\n%%EOF\n')
  return {
    ...Started.parse(JSON.parse(started)),
    data,
    /** The file that a task may upload. */
    upload,
    async stop() {
      child.kill()
      await once(child, 'exit')
    },
  }
}

export type Site = Awaited<ReturnType<typeof startSite>>
