/** The process that reads one PDF: a child of Node's, or a utility process of Electron's. */

import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { parsePdf } from '#main/pdf/parse'
import { type Answer, LIMITS } from '#main/pdf/protocol'

/**
 * A limit on the heap would miss the buffers that a PDF unpacks into, and pdf.js can hold this thread for long. So
 * another thread watches. It also ends a process that has outlived its engine.
 */
const WATCHDOG = `setInterval(() => {
  if (process.memoryUsage.rss() > ${LIMITS.memoryMegabytes * 2 ** 20} || process.uptime() > ${2 * LIMITS.seconds})
    process.kill(process.pid, 'SIGKILL')
}, 50)`
new Worker(WATCHDOG, { eval: true }).unref()

const { parentPort } = process as Partial<Pick<NodeJS.Process, 'parentPort'>>

async function take(path: unknown): Promise<void> {
  const answer: Answer = await parsePdf(String(path), join(import.meta.dirname, 'cmaps')).catch((error: unknown) => ({
    problem: `could not be read: ${String(error)}`,
  }))
  if (parentPort) parentPort.postMessage(JSON.stringify(answer))
  else process.send?.(JSON.stringify(answer))
}

if (parentPort) parentPort.on('message', ({ data }) => void take(data))
else process.on('message', (message) => void take(message))
