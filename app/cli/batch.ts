import { statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { basename, dirname, extname, resolve } from 'node:path'
import { type BatchSummary, ResultsFormat, tallyOf } from '#shared/batches'
import type { Client } from '#shared/client'
import { messageOf, WheelhouseError } from '#shared/errors'
import { refuse } from '#shared/refuse'
import type { ReplayRequest } from '#shared/runs'
import { checkPreview, describeMatch, describeRows } from './batch-preview.ts'
import { followBatch, printLine } from './batch-progress.ts'
import { type BatchFlags, sourceOf } from './batch-source.ts'
import { EXIT_CODES, onEndSignal } from './exit.ts'
import { replayRequestOf } from './routine-run.ts'
import { apiKeyFor } from './run.ts'
import { printJson, printText } from './terminal.ts'
import { withEngine } from './with-engine.ts'

/** Checked before any row runs. */
export function formatOf(out: string, file: string | undefined): ResultsFormat {
  const [target, source, folder] = [out, file ?? '', dirname(resolve(out))].map((path) =>
    statSync(path, { throwIfNoEntry: false, bigint: true }),
  )
  if (target && target.ino === source?.ino && target.dev === source.dev)
    refuse('--out: That is the file of rows. Name another.')
  if (!folder?.isDirectory()) refuse(`--out: There is no folder ${dirname(resolve(out))}`)
  return (
    ResultsFormat.safeParse(extname(out).slice(1).toLowerCase()).data ?? refuse('--out: End its name in .csv or .xlsx')
  )
}

async function latestBatch(
  client: Client,
  routine: string,
  file: string | undefined,
): Promise<BatchSummary | undefined> {
  const batches = await client.call('batches.list', { routine })
  return batches.find(({ fileName }) => file === undefined || fileName === basename(file))
}

async function preview(client: Client, request: ReplayRequest, file: string, flags: BatchFlags): Promise<void> {
  const found = await client.call('batches.preview', await sourceOf(client, request, file, flags))
  if (flags.json) printJson(found)
  else if (found.problems.length === 0) printText(`${describeMatch(found)}\n\n${describeRows(found)}`)
  checkPreview(found, flags)
}

async function start(client: Client, request: ReplayRequest, file: string, flags: BatchFlags): Promise<string> {
  const earlier = flags.restart ? undefined : await latestBatch(client, request.routine, file)
  // Giving the same command again is the first thing that anybody tries after a crash.
  if (earlier && earlier.status !== 'finished') {
    const remedy = 'Add --resume to go on with it, or --restart to run every row again.'
    refuse(`A batch of ${earlier.fileName} is unfinished (${tallyOf(earlier.counts)}). ${remedy}`)
  }
  const source = await sourceOf(client, request, file, flags)
  const found = await client.call('batches.preview', source)
  checkPreview(found, flags)
  if (!flags.json) printText(describeMatch(found))
  const apiKey = await apiKeyFor(client, request.decider)
  const how = { options: request, skipsProblems: flags.skipProblems, apiKey, endsWithClient: true }
  return (await client.call('batches.start', { ...source, ...how })).batchId
}

async function resume(client: Client, routine: string, file: string | undefined, flags: BatchFlags): Promise<string> {
  const {
    id: batchId,
    fileName,
    options,
  } = (await latestBatch(client, routine, file)) ?? refuse(`There is no batch of ${file ?? `"${routine}"`} to resume.`)
  if (!flags.json) printText(`Going on with ${fileName}, with the rows and the options that it started with.`)
  const apiKey = await apiKeyFor(client, options.decider)
  await client.call('batches.resume', { batchId, retriesFailed: flags.retryFailed, apiKey, endsWithClient: true })
  return batchId
}

export async function writeResults(client: Client, batchId: string, out: string, format: ResultsFormat): Promise<void> {
  const { base64 } = await client.call('batches.export', { batchId, format })
  await writeFile(out, base64, 'base64').catch((cause: unknown) => {
    const remedy = `The results are kept: wheelhouse batch results ${batchId} --out FILE`
    throw new WheelhouseError('failed', `Could not write ${out}: ${messageOf(cause)}. ${remedy}`, { cause })
  })
}

export async function batch(name: string, file: string | undefined, flags: BatchFlags): Promise<void> {
  const request = replayRequestOf(name, flags)
  const needFile = (): string => file ?? refuse('Name a CSV or XLSX file, or add --resume.')
  if (flags.preview) return withEngine((client) => preview(client, request, needFile(), flags), { opensVault: false })
  const output = flags.out === undefined ? null : { path: flags.out, format: formatOf(flags.out, file) }

  await withEngine(async (client) => {
    const batchId = await (flags.resume
      ? resume(client, request.routine, file, flags)
      : start(client, request, needFile(), flags))
    const stop = (): void => void client.call('batches.stop', { batchId }).catch(() => {})
    onEndSignal(stop)
    process.stdout.once('error', stop)

    const { status, halt, counts } = await followBatch(client, batchId, flags)
    try {
      if (output) await writeResults(client, batchId, output.path, output.format)
    } finally {
      printLine({ event: 'finished', batchId, status, counts, error: halt?.message ?? null }, flags)
    }
    if (halt) process.exitCode = EXIT_CODES[halt.kind]
    else if (counts.failed + counts.left > 0) process.exitCode = EXIT_CODES.failed
  })
}
