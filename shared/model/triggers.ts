import { z } from 'zod'
import { BatchId, BatchSource, BatchSummary } from './batches.ts'
import { RoutineId, RoutineKey } from './routines.ts'
import { ReplayRequest, RunFacts, RunId, RunStatus, WaitMinutes } from './runs.ts'

export const MAX_TRIGGERS = 200
export const USUAL_WAIT_MINUTES = 30

export const TriggerId = z.uuid('That is not the id of a schedule or another trigger')

export const TimeStart = z.object({
  kind: z.literal('time'),
  /** In plain words, or cron. */
  when: z.string().trim().min(1, 'Say when it should run').max(200),
})

export const FolderStart = z.object({
  kind: z.literal('folder'),
  /** A whole path, or one that begins with `~`. Its subfolders are not watched. */
  folder: z.string().trim().min(1, 'Choose a folder').max(1000),
  /** Names with `*` and `?`, or file types, with commas between: `orders-*.csv, xlsx`. Empty is any file, or for a batch any spreadsheet. */
  pattern: z.string().trim().max(200).default(''),
  /** The input that gets the file. With null, the file's rows are run as a batch. */
  input: z.string().nullable().default(null),
  /** Answers, given in advance, to what a batch would ask about a file. */
  reading: BatchSource.pick({ sheet: true, encoding: true, columns: true, dateOrders: true, allowsEmpty: true })
    .extend({ skipsProblems: z.boolean().default(false) })
    .prefault({}),
  /** Whether the files that are there when the folder is chosen start it too. */
  includesExisting: z.boolean().default(false),
  /** A file counts as fully written once it has not changed for this long. */
  quietSeconds: z.number().min(1).max(3600).default(10),
})
export type FolderStart = z.infer<typeof FolderStart>

export const AddressStart = z.object({ kind: z.literal('address') })

/** What sets a trigger off. */
export const Start = z.discriminatedUnion('kind', [TimeStart, FolderStart, AddressStart])
export type Start = z.infer<typeof Start>

export const TriggerSettings = z.object({
  start: Start,
  /** For its times, and for dates in words. The default is that of the engine's machine. */
  timeZone: z.string().trim().max(100).optional(),
  ...ReplayRequest.pick({ values: true, environment: true, login: true, approve: true, heals: true, fleet: true })
    .shape,
  /** Whether it catches up on the times and files that came while Wheelhouse was closed or asleep. */
  missed: z.enum(['run', 'skip']).default('run'),
  waitMinutes: WaitMinutes.default(USUAL_WAIT_MINUTES),
})
export type TriggerSettings = z.infer<typeof TriggerSettings>

export const TriggerRequest = TriggerSettings.extend({ routine: RoutineKey })
export type TriggerRequest = z.infer<typeof TriggerRequest>

/** What a trigger has started: a run, or a batch. */
export const LastRun = z.object({
  at: z.iso.datetime(),
  /** Null when it could not start. Of a batch, the run of the row that works or waits. */
  runId: RunId.nullable(),
  status: RunStatus,
  /** Why it failed or waits. */
  reason: z.string().nullable(),
  /** With what it changed. Of a batch, over all its rows. */
  facts: RunFacts.optional(),
  /** The name of the file that set it off. */
  file: z.string().optional(),
  batch: z.object({ id: BatchId, counts: BatchSummary.shape.counts.optional() }).optional(),
})
export type LastRun = z.infer<typeof LastRun>

/**
 * What was let pass since the last run began. A time was `missed`, or would `overlap` with that run. A file was the
 * `same` as before, or one of the routine's `own` results.
 */
export const Skipped = z.object({
  at: z.iso.datetime(),
  cause: z.enum(['missed', 'overlap', 'same', 'own']),
  file: z.string().optional(),
})
export type Skipped = z.infer<typeof Skipped>

/** A file that failed, or that was not started because of a doubt. It stays listed until it is tried again or dismissed. */
export const FailedFile = LastRun.extend({ file: z.string() })
export type FailedFile = z.infer<typeof FailedFile>

export const Trigger = TriggerSettings.extend({
  id: TriggerId,
  routineId: RoutineId,
  routineName: z.string(),
  /** What sets it off: "At 9:00, every day", "When a file lands in ~/Inbox", "When a program calls its address". */
  words: z.string(),
  timeZone: z.string(),
  /** Empty unless it goes by time, and while it is paused. */
  next: z.array(z.iso.datetime()),
  /** Where a program sends its POST. */
  url: z.string().optional(),
  isPaused: z.boolean(),
  /** Why it cannot start as it is: its account, its environment, an input or its folder is gone. */
  problem: z.string().optional(),
  last: LastRun.nullable(),
  skipped: Skipped.nullable(),
  /** How many files or calls wait for their turn. */
  queued: z.int(),
  /** The names of the files that are not fully written yet. */
  arriving: z.array(z.string()),
  /** Newest first. */
  failedFiles: z.array(FailedFile),
})
export type Trigger = z.infer<typeof Trigger>

export const TriggerList = z.object({
  /** False in an engine that a command has started for itself. */
  areRunning: z.boolean(),
  triggers: z.array(Trigger),
})
export type TriggerList = z.infer<typeof TriggerList>

/** Whether it may still start something by itself. */
export const isActive = ({ isPaused, start, next }: Trigger): boolean =>
  !isPaused && (start.kind !== 'time' || next.length > 0)

/** What a message calls it. */
export const nounOf = ({ start }: Pick<Trigger, 'start'>): 'schedule' | 'trigger' =>
  start.kind === 'time' ? 'schedule' : 'trigger'
