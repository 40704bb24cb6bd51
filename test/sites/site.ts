import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { z } from 'zod'
import { ADMINISTRATOR } from './app.ts'

const SUPERVISOR = join(import.meta.dirname, 'supervisor.ts')

const Report = z.union([
  z.object({ url: z.string(), password: z.string(), data: z.string() }),
  z.object({ error: z.string() }),
])

async function readReport(stream: Readable) {
  for await (const line of createInterface(stream)) return Report.parse(JSON.parse(line))
  return { error: 'Its supervisor ended early.' }
}

/** One of the real apps on loopback, with fresh data in the folder `data`. `url` is its sign-in page. */
export async function startSite(app: string) {
  // Detached, so that it can still clean up when our whole process group is killed.
  const supervisor = spawn(process.execPath, [SUPERVISOR, app], { stdio: ['pipe', 'pipe', 'inherit'], detached: true })
  const exited = once(supervisor, 'exit')
  async function stop() {
    supervisor.stdin.destroy()
    await exited
  }

  const report = await readReport(supervisor.stdout)
  if ('error' in report) {
    await stop()
    throw new Error(`Could not start ${app}. ${report.error}`)
  }
  /** The file that a task may upload. */
  const upload = join(report.data, 'contract.pdf')
  await writeFile(upload, '%PDF-1.4\n%%EOF\n')
  return { ...report, username: ADMINISTRATOR, upload, stop }
}

export type Site = Awaited<ReturnType<typeof startSite>>
