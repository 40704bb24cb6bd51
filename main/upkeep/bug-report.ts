import { readFile } from 'node:fs/promises'
import { homedir, release } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import type { Host } from '#main/host'
import { parseJson } from '#main/loopback/socket-channel'
import type { Finding } from '#shared/upkeep'

const MOST_LINES = 20
const MOST_FRAMES = 5
const WARNING = 40

/** An error's message may quote a page, so only its kind and its place in our code are taken. */
const Complaint = z.object({
  level: z.number().min(WARNING),
  time: z.string(),
  msg: z.string(),
  err: z.object({ type: z.string(), stack: z.string() }).optional().catch(undefined),
})

function linesOf({ time, msg, err }: z.infer<typeof Complaint>): string[] {
  const frames = err?.stack.match(/^ {4}at .*:\d+:\d+\)?$/gm) ?? []
  return [`${time} ${msg}${err ? ` (${err.type})` : ''}`, ...frames.slice(0, MOST_FRAMES)]
}

export async function bugReportOf({ version, dataFolder }: Host, findings: Finding[]): Promise<string> {
  const log = await readFile(join(dataFolder, 'engine.log'), 'utf8').catch(() => '')
  const complaints = log.split('\n').flatMap((line) => Complaint.safeParse(parseJson(line)).data ?? [])
  const { node, electron } = process.versions
  const lines = [
    `Wheelhouse ${version}, on ${process.platform} ${release()} ${process.arch}, Node ${node}${electron ? `, Electron ${electron}` : ''}`,
    '',
    ...findings.map(({ subject, verdict, words }) => `${subject}: ${verdict}. ${words}`),
    '',
    complaints.length > 0 ? 'The last warnings and errors:' : 'The log has no warning or error.',
    ...complaints.slice(-MOST_LINES).flatMap(linesOf),
  ]
  return `${lines.join('\n')}\n`
    .replaceAll(dataFolder, '[data folder]')
    .replaceAll(homedir(), '~')
    .replace(/\b(https?|wss?):\/\/[^\s"')]+/g, '[address]')
}
