import { readFile, readlink } from 'node:fs/promises'
import { setTimeout as delay } from 'node:timers/promises'
import { treeOf } from '../memory.ts'
import type { App } from './app.ts'
import { runClicks } from './runs.ts'

const PATIENCE_MS = 5 * 60_000
const WATCHED_MS = 30_000
/** Linux counts CPU time in hundredths of a second. */
const TICK_MS = 10

/** The processes of the tree that are not Electron's own. */
async function browsersOf(root: number) {
  const programs = await Promise.all((await treeOf(root)).map((pid) => readlink(`/proc/${pid}/exe`).catch(() => null)))
  return programs.filter((program) => program !== null && program !== programs[0]).length
}

async function cpuMsOf(root: number) {
  const stats = await Promise.all((await treeOf(root)).map((pid) => readFile(`/proc/${pid}/stat`, 'utf8')))
  // User and system time, its own and that of its children that have ended.
  const ticks = stats.flatMap((stat) =>
    stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .slice(11, 15),
  )
  return ticks.reduce((sum, count) => sum + Number(count), 0) * TICK_MS
}

/** An app with no window does one run, as for a schedule, and is then left alone. */
export async function measureIdle({ client, pid }: App, url: string) {
  await runClicks(client, url, 3)
  client.close()
  const endedAt = performance.now()
  if ((await browsersOf(pid)) === 0) throw new Error("The run's browser cannot be told from the app")
  while ((await browsersOf(pid)) > 0 && performance.now() - endedAt < PATIENCE_MS) await delay(2000)
  const waitedMs = performance.now() - endedAt
  const before = await cpuMsOf(pid)
  await delay(WATCHED_MS)
  return { percent: (100 * ((await cpuMsOf(pid)) - before)) / WATCHED_MS, browsers: await browsersOf(pid), waitedMs }
}
