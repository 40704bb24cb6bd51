import { statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { basename, dirname, extname, resolve } from 'node:path'
import { type BatchSummary, ResultsFormat, type RowResult, tallyOf } from '#shared/batches'
import type { Client } from '#shared/client'
import { messageOf, WheelhouseError } from '#shared/errors'
import { refuse } from '#shared/refuse'
import type { ReplayRequest } from '#shared/runs'
import { checkPreview, describeMatch, describeRows } from './batch-preview.ts'
import { type Begun, followBatch, printLine } from './batch-progress.ts'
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

/** A rehearsal has done no row, so there is nothing of it to go on with. */
async function latestBatch(
  client: Client,
  routine: string,
  file: string | undefined,
): Promise<BatchSummary | undefined> {
  const batches = await client.call('batches.list', { routine })
  return batches.find(
    ({ fileName, options }) => !options.rehearse && (file === undefined || fileName === basename(file)),
  )
}

async function preview(client: Client, request: ReplayRequest, file: string, flags: BatchFlags): Promise<void> {
  const found = await client.call('batches.preview', await sourceOf(client, request, file, flags))
  if (flags.json) printJson(found)
  else if (found.problems.length === 0) printText(`${describeMatch(found)}\n\n${describeRows(found)}`)
  checkPreview(found, flags)
}

async function start(client: Client, request: ReplayRequest, file: string, flags: BatchFlags): Promise<Begun> {
  const earlier = flags.restart || flags.rehearse ? undefined : await latestBatch(client, request.routine, file)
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
  const options = { ...request, trustsUntaughtSteps: flags.approve === undefined || undefined }
  const how = { options, skipsProblems: flags.skipProblems, apiKey, endsWithClient: true }
  return { ...(await client.call('batches.start', { ...source, ...how })), begunBefore: [] }
}

async function rowsOf(client: Client, batchId: string): Promise<RowResult[]> {
  for await (const { rows } of client.watch('batches.watch', { batchId })) return rows
  return []
}

async function resume(client: Client, routine: string, file: string | undefined, flags: BatchFlags): Promise<Begun> {
  const {
    id: batchId,
    fileName,
    options,
  } = (await latestBatch(client, routine, file)) ?? refuse(`There is no batch of ${file ?? `"${routine}"`} to resume.`)
  if (!flags.json) printText(`Going on with ${fileName}, with the rows and the options that it started with.`)
  const apiKey = await apiKeyFor(client, options.decider)
  const goesOn = ({ status }: RowResult): boolean =>
    status === 'interrupted' || (flags.retryFailed === true && (status === 'failed' || status === 'stopped'))
  const begunBefore = (await rowsOf(client, batchId)).filter(goesOn)
  await client.call('batches.resume', { batchId, retriesFailed: flags.retryFailed, apiKey, endsWithClient: true })
  return { batchId, begunBefore }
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
    const begun = await (flags.resume
      ? resume(client, request.routine, file, flags)
      : start(client, request, needFile(), flags))
    const { batchId } = begun
    const stop = (): void => void client.call('batches.stop', { batchId }).catch(() => {})
    onEndSignal(stop)
    process.stdout.once('error', stop)

    const { status, halt, counts } = await followBatch(client, begun, flags)
    try {
      if (output) await writeResults(client, batchId, output.path, output.format)
    } finally {
      printLine({ event: 'finished', batchId, status, counts, error: halt?.message ?? null }, flags)
    }
    if (halt) process.exitCode = EXIT_CODES[halt.kind]
    else if (counts.failed + counts.left > 0) process.exitCode = EXIT_CODES.failed
  })
}
