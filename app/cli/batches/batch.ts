import { statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { dirname, extname, resolve } from 'node:path'
import type { Client } from '#shared/commands/client'
import { messageOf, refuse, WheelhouseError } from '#shared/errors'
import { type BatchOptions, type BatchSource, countsOf, ResultsFormat } from '#shared/model/batches'
import type { ReplayRequest } from '#shared/model/runs'
import { withEngine, withVaultIfOpen } from '../engine/with-engine.ts'
import { replayRequestOf } from '../routines/routine-run.ts'
import { apiKeyFor } from '../runs/run.ts'
import { warnOfRestore } from '../terminal/ask.ts'
import { EXIT_CODES, onEndSignal } from '../terminal/exit.ts'
import { oneLine, printJson, printText } from '../terminal/terminal.ts'
import { checkPreview, choicesOf, describeEarlier, describeMatch, describeRows } from './batch-preview.ts'
import { type BatchStart, followBatch, printLine } from './batch-progress.ts'
import { batchToResume, resumeBatch } from './batch-resume.ts'
import { type BatchFlags, sourceOf } from './batch-source.ts'

/** The format of the results file. Its path is checked here, before any row runs. */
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

async function preview(client: Client, request: ReplayRequest, file: string, flags: BatchFlags): Promise<void> {
  const source = await sourceOf(client, request, file, flags)
  const found = await client.call('batches.preview', { ...source, environment: request.environment })
  if (flags.json) printJson(found)
  else if (found.problems.length === 0) printText(`${describeMatch(found)}\n\n${describeRows(found, flags)}`)
  checkPreview(found, flags)
}

async function start(
  client: Client,
  source: BatchSource,
  options: BatchOptions,
  flags: BatchFlags,
): Promise<BatchStart> {
  const found = await client.call('batches.preview', { ...source, environment: options.environment })
  checkPreview(found, flags)
  if (!flags.json) printText([describeMatch(found), ...describeEarlier(found, flags)].join('\n'))
  if (!options.rehearse) await warnOfRestore(client, { routine: source.routine })
  const apiKey = await apiKeyFor(client, options.decider)
  const choices = choicesOf(found, flags)
  const { batchId } = await client.call('batches.start', {
    ...source,
    ...choices,
    options,
    apiKey,
    endsWithClient: true,
  })
  const begunBefore = found.rows
    .filter(({ number }) => !choices.leftOut.includes(number))
    .map(({ number, earlierWrites: writes }) => ({ number, writes }))
  return { batchId, begunBefore, omitted: { leftOut: found.leftOut, notes: found.notes, damage: found.damage } }
}

/** Goes on with the batch of this very file. One that was mended since becomes a new batch, with the same options. */
async function resume(
  client: Client,
  request: ReplayRequest,
  file: string | undefined,
  flags: BatchFlags,
): Promise<BatchStart> {
  const { batch: earlier, isSameFile } = await batchToResume(client, request.routine, file)
  if (isSameFile || file === undefined) {
    if (!flags.json)
      printText(oneLine(`Going on with ${earlier.fileName}, with the rows and the options that it started with.`))
    return resumeBatch(client, earlier.id, flags)
  }
  const source = await sourceOf(client, request, file, flags, earlier.reading)
  const found = await client.call('batches.preview', { ...source, environment: earlier.options.environment })
  // Release 0.1.0 kept only the file's name, and its resuming needed none of the flags for reading it.
  if (!earlier.fileDigest && found.problems.length + found.dateQuestions.length > 0)
    return resumeBatch(client, earlier.id, flags)
  checkPreview(found, flags)
  if (found.rows.every((row) => !row.earlier))
    refuse(`No batch has begun any row of ${file}. To start one, give the command without --resume or --retry-failed.`)
  if (!flags.json)
    printText(
      oneLine(`${file} has changed. Going on with its rows as they are now, and the options of its last batch.`),
    )
  return start(client, source, earlier.options, flags)
}

export async function writeResults(client: Client, batchId: string, out: string, format: ResultsFormat): Promise<void> {
  const { base64 } = await client.call('batches.export', { batchId, format })
  await writeFile(out, base64, 'base64').catch((cause: unknown) => {
    const remedy = `The results are kept: wheelhouse batch results ${batchId} --out FILE`
    throw new WheelhouseError('failed', `Could not write ${out}: ${messageOf(cause)}. ${remedy}`, { cause })
  })
}

/** Prints the batch as it runs, and ends the command as the batch ends. */
export async function followToEnd(
  client: Client,
  begun: BatchStart,
  flags: BatchFlags,
  format?: ResultsFormat,
): Promise<void> {
  const { batchId, only } = begun
  const stop = (): void => void client.call('batches.stop', { batchId }).catch(() => {})
  onEndSignal(stop)
  process.stdout.once('error', stop)

  const { batch: ended, rows } = await followBatch(client, begun, flags)
  const { status, halt, counts } = ended
  try {
    if (flags.out !== undefined && format) await writeResults(client, batchId, flags.out, format)
  } finally {
    printLine({ event: 'finished', batchId, status, counts, error: halt?.message ?? null }, flags)
  }
  const { failed, left } = only ? countsOf(rows.filter(({ number }) => only.includes(number))) : counts
  if (halt) process.exitCode = EXIT_CODES[halt.kind]
  else if (failed + left > 0) process.exitCode = EXIT_CODES.failed
}

export async function batch(name: string, file: string | undefined, flags: BatchFlags): Promise<void> {
  const request = replayRequestOf(name, flags)
  const needFile = (): string => file ?? refuse('Name a CSV or XLSX file, or add --resume.')
  if (flags.preview) return withVaultIfOpen((client) => preview(client, request, needFile(), flags))
  const format = flags.out === undefined ? undefined : formatOf(flags.out, file)
  const options = {
    ...request,
    rowsAtOnce: flags.rowsAtOnce,
    trustsUntaughtSteps: flags.approve === undefined || undefined,
  }

  await withEngine(async (client) => {
    const begun = flags.resume
      ? await resume(client, request, file, flags)
      : await start(client, await sourceOf(client, request, needFile(), flags), options, flags)
    await followToEnd(client, begun, flags, format)
  })
}
