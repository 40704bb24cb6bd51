import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { type BatchPreview, type BatchSummary, type RowResult, type RowStatus, tallyOf } from '#shared/model/batches'
import { stateOf } from '#shared/model/runs/events'
import { type ListedRequest, listedRequest, type ListedWrite, listedWrite } from '#shared/model/runs/listed-writes'
import { APPROVALS_OFF } from '#shared/model/runs/run-facts'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { amount } from '#shared/text/format'
import { changeLines, heldLines, section } from '../runs/change-lines.ts'
import { oneLine, printJson, printText } from '../terminal/terminal.ts'
import type { BatchFlags } from './batch-source.ts'

const LONGEST_DETAIL = 200
const MARKS: Partial<Record<RowStatus, string>> = { succeeded: '✓', failed: '✗', stopped: '✗', skipped: '–' }

type RowLine = { event: 'row'; writes: ListedWrite[] } & Omit<RowResult, 'writes'>
type Held = { writes?: ListedRequest[]; repeats?: ListedWrite[] }
type Omitted = Pick<BatchPreview, 'leftOut' | 'notes' | 'damage'>
type Flags = Pick<BatchFlags, 'json' | 'rehearse' | 'restart' | 'again'>

export interface BatchStart {
  batchId: string
  /** The rows that go on or are tried again, as they stood until now. */
  begunBefore: Pick<RowResult, 'number' | 'writes'>[]
  /** The numbers of the rows that are to run, if not all. */
  only?: number[]
  omitted?: Omitted
}

export interface BatchState {
  batch: BatchSummary
  rows: RowResult[]
}

/** What `routine batch` prints. */
export type BatchLine =
  | ({ event: 'started'; batchId: string; counts: BatchSummary['counts'] } & Partial<Omitted>)
  | { event: 'earlier_writes'; number: number; writes: ListedWrite[] }
  | RowLine
  | (Held & {
      event: 'needs_person'
      number: number
      runId: string | null
      reason: string | null
      liveViewEndpoint: string | null
    })
  | ({ event: 'finished'; batchId: string; error: string | null } & Pick<BatchSummary, 'status' | 'counts'>)

function describeRow(
  { number, status, verified, skips, reason, result, writes }: RowLine,
  { rehearse }: Flags,
): string {
  const detail = oneLine(reason ?? result ?? '').slice(0, LONGEST_DETAIL)
  const isPlain = status !== 'succeeded' || (verified && !rehearse)
  const [mark, word] = isPlain ? [MARKS[status], status] : rehearse ? ['○', 'rehearsed'] : ['?', 'unconfirmed']
  const skipped = skips > 0 ? `, with ${amount(skips, 'step')} skipped` : ''
  return section(`${mark} Row ${number} ${word}${skipped}${detail ? `: ${detail}` : '.'}`, changeLines(writes))
}

function readable(line: BatchLine, flags: Flags): string {
  switch (line.event) {
    case 'started':
      return `Rows: ${tallyOf(line.counts)}.`
    case 'earlier_writes':
      return section(
        `Row ${line.number} has sent this already, and you are asked before it is sent again:`,
        changeLines(line.writes),
      )
    case 'row':
      return describeRow(line, flags)
    case 'needs_person':
      return section(`● Row ${line.number} needs you: ${line.reason ?? ''}`, [
        ...heldLines(line.writes ?? [], line.repeats),
        `${line.liveViewEndpoint}`,
      ])
    case 'finished':
      if (line.counts.doneBefore === line.counts.all) return 'Nothing has run, because every row was done before.'
      if (line.status === 'finished') return `Finished: ${tallyOf(line.counts)}.`
      if (flags.rehearse) return `Stopped: ${tallyOf(line.counts)}. ${line.error ?? ''}`
      return `Stopped: ${tallyOf(line.counts)}. ${line.error ?? ''}\nTo go on, give the same command with --resume${flags.restart ? ' in place of --restart' : flags.again ? ' in place of --again' : ''}.`
  }
}

export function printLine(line: BatchLine, flags: Flags): void {
  if (flags.json) printJson(line)
  else printText(readable(line, flags))
}

function printStart(
  { id: batchId, counts, options }: BatchSummary,
  { begunBefore, omitted }: BatchStart,
  flags: Flags,
): void {
  printLine({ event: 'started', batchId, counts, ...omitted }, flags)
  if (!flags.json && options.approve === 'all' && !options.rehearse) printText(`${APPROVALS_OFF.always}.`)
  for (const { number, writes: all } of begunBefore) {
    const writes = all.filter(mayHaveGoneThrough).map(listedWrite)
    if (writes.length > 0) printLine({ event: 'earlier_writes', number, writes }, flags)
  }
}

async function heldIn(client: Client, runId: string): Promise<Held> {
  for await (const events of client.watch('runs.events', { runId })) {
    const state = stateOf(events)
    if (state.phase !== 'needs_approval') break
    return { writes: state.writes?.map(listedRequest), repeats: state.repeats?.map(listedWrite) }
  }
  return {}
}

/** Prints each row once it has ended, including those that ended earlier, until the batch is no longer running. */
export async function followBatch(client: Client, begun: BatchStart, flags: Flags): Promise<BatchState> {
  const { batchId, only } = begun
  const latest = new Map<number, RowResult>()
  for await (const { batch, rows, liveViewEndpoint } of client.watch('batches.watch', { batchId })) {
    if (latest.size === 0) printStart(batch, begun, flags)
    for (const row of rows) {
      const { number, runId, reason, status, doneBefore } = row
      latest.set(number, row)
      // People get the rows that were done before in one line, at the start.
      if ((only && !only.includes(number)) || (doneBefore && !flags.json)) continue
      if (status === 'waiting') {
        // Its run may have been answered, and even deleted, by now.
        const held = runId === null ? {} : await heldIn(client, runId).catch(() => ({}))
        printLine({ event: 'needs_person', number, runId, reason, liveViewEndpoint, ...held }, flags)
      } else if (MARKS[status]) printLine({ event: 'row', ...row, writes: row.writes.map(listedWrite) }, flags)
    }
    if (batch.status !== 'running') return { batch, rows: [...latest.values()] }
  }
  throw new WheelhouseError('failed', 'The engine stopped reporting before the batch had ended.')
}
