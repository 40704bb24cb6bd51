import { z } from 'zod'
import { ErrorKind } from '../errors.ts'
import { isSealed } from '../secrets.ts'
import { ParameterValues, RoutineId, RoutineKey } from './routines.ts'
import { ReplayRequest, RunId, RunStatus } from './runs.ts'
import { Write } from './runs/writes.ts'

export const MAX_BATCH_BYTES = 5 * 2 ** 20
export const MAX_BATCH_ROWS = 5000
export const MAX_BATCH_COLUMNS = 200
export const MOST_ROWS_AT_ONCE = 8

export const BatchId = z.uuid('That is not the id of a batch')

/** Whether 01/02/2026 has the day first, or the month. */
export const DateOrder = z.enum(['dmy', 'mdy'])
export type DateOrder = z.infer<typeof DateOrder>

export const ResultsFormat = z.enum(['csv', 'xlsx'])
export type ResultsFormat = z.infer<typeof ResultsFormat>

/** What spreadsheets save text in, where it is not UTF-8, under the names that browsers have for them. */
export const ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  shift_jis: 'Japanese',
  'euc-jp': 'Japanese (EUC)',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  macintosh: 'Western European (Mac)',
  'iso-8859-2': 'Central European (ISO)',
  'iso-8859-15': 'Western European (ISO)',
  'koi8-r': 'Cyrillic (KOI8)',
  'utf-16le': 'Unicode (UTF-16)',
  'utf-16be': 'Unicode (UTF-16BE)',
} as const
export type Encoding = keyof typeof ENCODINGS
export const Encoding = z.enum(Object.keys(ENCODINGS) as Encoding[])

export const EncodingReading = z.object({
  encoding: Encoding,
  /** Nothing runs until `encoding` is given. */
  isGuess: z.boolean(),
  /** Each encoding that the file can be in, the likeliest first, with some of its words as they then read. */
  choices: z.array(z.object({ encoding: Encoding, sample: z.string() })),
})
export type EncodingReading = z.infer<typeof EncodingReading>

export const UNKNOWN_ENCODING =
  'This file does not say which encoding its letters are in. Choose the one that reads right.'

/** A file, and how its rows become the values of a routine. */
export const BatchSource = z.object({
  routine: RoutineKey,
  version: z.int().min(1).optional(),
  fileName: z.string().min(1).max(255),
  base64: z.base64().max(Math.ceil(MAX_BATCH_BYTES / 3) * 4, 'The file is over 5 MB'),
  /** The folder that relative paths in a `file` input's column start from. Without it they must be absolute. */
  folder: z.string().optional(),
  /** The default is the first sheet whose headings match best. */
  sheet: z.string().optional(),
  /** For a text file that is not Unicode. */
  encoding: Encoding.optional(),
  /** The column of an input, where it is not the one of its name. Null gives it none. */
  columns: z.record(z.string(), z.string().nullable()).default({}),
  /** The order of day and month in each input's dates, by the input's name. */
  dateOrders: z.record(z.string(), DateOrder).default({}),
  /** The values of the inputs that have no column. */
  values: ParameterValues.default({}),
  /** Whether an empty cell is an empty value, and not a problem. */
  allowsEmpty: z.boolean().default(false),
})
export type BatchSource = z.infer<typeof BatchSource>

/** What the runs of all rows have in common. */
export const BatchOptions = ReplayRequest.omit({
  routine: true,
  version: true,
  values: true,
  startedBy: true,
  batchId: true,
  earlierWrites: true,
  retryOf: true,
}).extend({
  /** On this computer. The default is one. */
  rowsAtOnce: z.int().min(1).max(MOST_ROWS_AT_ONCE).optional(),
  /** The addresses among them that hold a secret, whole. The options themselves have that hidden. */
  sealed: z.array(z.string().refine(isSealed, 'That is no sealed value')).max(100).optional(),
})
export type BatchOptions = z.infer<typeof BatchOptions>

/** What another batch of the routine has made of a row with the same values. */
export const EarlierRow = z.object({
  /** `tried`: it failed or was cut off. `unknown`: the record of it is lost. `running`: or waiting for its turn. */
  state: z.enum(['done', 'unknown', 'running', 'tried']),
  at: z.iso.datetime(),
  /** Null once that batch is deleted. */
  batchId: BatchId.nullable(),
  fileName: z.string(),
  /** The row was done with other values than these, after a correction. */
  isCorrected: z.literal(true).optional(),
})
export type EarlierRow = z.infer<typeof EarlierRow>

/** Whether the row is done or may be. Such a row runs only if the user chooses to do it again. */
export const isSettled = (earlier: EarlierRow | null): boolean =>
  earlier?.state === 'done' || earlier?.state === 'unknown'

const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' })

export function earlierInWords({ state, at, fileName, isCorrected }: EarlierRow): string {
  const when = `on ${MOMENT.format(new Date(at))}, from ${fileName}`
  return {
    done: `${isCorrected ? 'Corrected and done' : 'Done'} ${when}.`,
    unknown: `It may have been done from ${fileName}, but the record of that is lost.`,
    running: `The batch of ${fileName} is running it.`,
    tried: `Tried ${when}, and not done.`,
  }[state]
}

const RowNumbers = z.array(z.int()).max(MAX_BATCH_ROWS)

/** Which rows of a file run. Without any choice, those that are not done. */
export const RowChoices = z.object({
  /** Leaves out the rows that have a problem, and those of which it is not known whether they are done. */
  skipsProblems: z.boolean().default(false),
  leftOut: RowNumbers.default([]),
  /** The rows to run although they are done, or may be. */
  again: z.union([z.literal('all'), RowNumbers]).default([]),
})
export type RowChoices = z.infer<typeof RowChoices>

export const PlannedRow = z.object({
  /** As a spreadsheet numbers it. */
  number: z.int(),
  values: z.record(z.string(), z.string()),
  /** A row that has any is not run. */
  problems: z.array(z.string()),
  hasEmptyCell: z.boolean(),
  earlier: EarlierRow.nullable(),
  /** What its earlier tries may have sent. It asks before it sends any of that again. */
  earlierWrites: z.array(Write),
})
export type PlannedRow = z.infer<typeof PlannedRow>

/** A column whose dates can be read both ways, with the first of them. */
export const DateQuestion = z.object({ parameter: z.string(), column: z.string(), row: z.int(), text: z.string() })
export type DateQuestion = z.infer<typeof DateQuestion>

/** A row of the file that is no row of the batch. A filter hides rows too. */
export const LeftOutRow = z.object({ number: z.int(), why: z.enum(['hidden', 'totals']) })
export type LeftOutRow = z.infer<typeof LeftOutRow>

export const BatchPreview = z.object({
  /** Null for a CSV file. */
  sheet: z.string().nullable(),
  sheets: z.array(z.string()),
  /** Null for a workbook, and for Unicode text. */
  text: EncodingReading.nullable(),
  /** The headings, made unique. */
  headings: z.array(z.string()),
  /** The heading of each input's column. */
  columns: z.record(z.string(), z.string().nullable()),
  /** Nothing runs until `dateOrders` answers each. */
  dateQuestions: z.array(DateQuestion),
  /** What keeps the whole batch from running. */
  problems: z.array(z.string()),
  /** What the file has that is left out, in sentences. */
  notes: z.array(z.string()),
  leftOut: z.array(LeftOutRow),
  /** Why some records of the routine's batches cannot be read. */
  damage: z.array(z.string()),
  rows: z.array(PlannedRow),
})
export type BatchPreview = z.infer<typeof BatchPreview>

export const RowStatus = z.enum(['pending', 'skipped', ...RunStatus.options])
export type RowStatus = z.infer<typeof RowStatus>

export const RowResult = PlannedRow.pick({ number: true, values: true }).extend({
  status: RowStatus,
  runId: RunId.nullable(),
  result: z.string().nullable(),
  /** Why it failed, was skipped or waits. */
  reason: z.string().nullable(),
  downloads: z.array(z.string()),
  /** The single values that its run has read or set, by name. */
  read: z.record(z.string(), z.string()).optional(),
  /**
   * The writes of its last try, after those of earlier tries that may have gone through. Empty until a try has ended.
   */
  writes: z.array(Write),
  /** Without this, a row that succeeded is unconfirmed. */
  verified: z.boolean(),
  /** The steps that were lost, and skipped. */
  skips: z.int(),
  /** Another batch has done it, so here it is `skipped`. Its run and its result are those of that batch. */
  doneBefore: EarlierRow.nullable(),
})
export type RowResult = z.infer<typeof RowResult>

export const BatchSummary = z.object({
  id: BatchId,
  routineId: RoutineId,
  routineName: z.string(),
  version: z.int(),
  fileName: z.string(),
  /** SHA-256 of the file, and how it was read. Release 0.1.0 kept neither. */
  fileDigest: z.string().optional(),
  reading: BatchSource.pick({ sheet: true, columns: true, allowsEmpty: true }).optional(),
  createdAt: z.iso.datetime(),
  options: BatchOptions,
  /** A batch that is `stopped` has rows left, and can be resumed. One that is `damaged` counts no rows. */
  status: z.enum(['running', 'stopped', 'finished', 'damaged']),
  /** Why it stopped, if it did so by itself, or what is damaged. */
  halt: z.object({ kind: ErrorKind, message: z.string() }).nullable(),
  counts: z.object({
    all: z.int(),
    succeeded: z.int(),
    /** The part of `succeeded` that is not verified. */
    unconfirmed: z.int(),
    /** In a rehearsal, the rows whose run succeeded are counted here, and not as `succeeded`. */
    rehearsed: z.int(),
    failed: z.int(),
    skipped: z.int(),
    /** The part of `skipped` that another batch has done. */
    doneBefore: z.int(),
    left: z.int(),
  }),
})
export type BatchSummary = z.infer<typeof BatchSummary>

export function countsOf(rows: RowResult[], isRehearsal = false): BatchSummary['counts'] {
  const count = (...wanted: RowStatus[]): number => rows.filter(({ status }) => wanted.includes(status)).length
  const done = isRehearsal ? [] : rows.filter(({ status }) => status === 'succeeded')
  return {
    all: rows.length,
    succeeded: done.length,
    unconfirmed: done.filter(({ verified }) => !verified).length,
    rehearsed: count('succeeded') - done.length,
    failed: count('failed', 'stopped'),
    skipped: count('skipped'),
    doneBefore: rows.filter(({ doneBefore }) => doneBefore).length,
    left: rows.length - count('succeeded', 'failed', 'stopped', 'skipped'),
  }
}

/** `8 succeeded, 1 failed, 3 to go`. */
export function tallyOf(counts: BatchSummary['counts']): string {
  const { succeeded, unconfirmed, rehearsed, failed, skipped, doneBefore, left } = counts
  return Object.entries({
    succeeded: succeeded - unconfirmed,
    unconfirmed,
    rehearsed,
    failed,
    'done before': doneBefore,
    skipped: skipped - doneBefore,
    'to go': left,
  })
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${count.toLocaleString('en')} ${word}`)
    .join(', ')
}
