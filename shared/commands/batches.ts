import { z } from 'zod'
import {
  BatchId,
  BatchOptions,
  BatchPreview,
  BatchSource,
  BatchSummary,
  ResultsFormat,
  RowChoices,
  RowResult,
} from '../model/batches.ts'
import { ParameterValues, RoutineKey } from '../model/routines.ts'
import { clientsOwn, type Contract, done } from './contract.ts'

const batch = z.object({ batchId: BatchId })
const ofRoutine = z.object({ routine: RoutineKey })

export const batchCommands = {
  /** Reads the file, and keeps nothing. */
  'batches.preview': {
    input: BatchSource.extend({ environment: BatchOptions.shape.environment }),
    output: BatchPreview,
    unredacted: true,
  },
  /**
   * Runs the rows that no batch of the routine has done. Refused while the preview has a problem or a question, or without
   * `skipsProblems`, while a row has a problem.
   */
  'batches.start': {
    input: BatchSource.extend({
      ...clientsOwn,
      options: BatchOptions.prefault({}),
      ...RowChoices.shape,
    }),
    output: batch,
  },
  /** Goes on with the run that was cut off, and then with the rows that have had none. */
  'batches.resume': {
    input: batch.extend({
      ...clientsOwn,
      retriesFailed: z.boolean().default(false),
      /** The numbers of the rows to run, if not all. */
      rows: RowChoices.shape.leftOut.unwrap().optional(),
      /** The version of the routine that the remaining rows run. */
      version: BatchSource.shape.version,
    }),
    output: done,
  },
  /** Changes some values of a row that is not done, and takes it in if it was left out. It runs nothing. */
  'batches.correct': { input: batch.extend({ row: z.int(), values: ParameterValues }), output: done },
  /** Interrupts the run of the current row, so that it can go on later. */
  'batches.stop': { input: batch, output: done },
  /** Refused while it runs. The runs of its rows are kept, and it stays known which rows are done. */
  'batches.delete': { input: batch, output: done },
  /** Newest first. */
  'batches.list': { input: ofRoutine, output: z.array(BatchSummary) },
  /** The file's rows, each with its result. The cells are redacted before they are packed. */
  'batches.export': {
    input: batch.extend({ format: ResultsFormat }),
    output: z.object({ fileName: z.string(), base64: z.string() }),
    unredacted: true,
  },
} as const satisfies Record<string, Contract>

export const batchStreams = {
  'batches.watchList': { input: ofRoutine, output: z.array(BatchSummary) },
  /** Every row at first, and then those that have changed. `liveViewEndpoint` is that of a row that has begun to wait. */
  'batches.watch': {
    input: batch,
    output: z.object({ batch: BatchSummary, rows: z.array(RowResult), liveViewEndpoint: z.string().nullable() }),
  },
} as const satisfies Record<string, Contract>
