import { z } from 'zod'
import { RoutineId } from './routines.ts'
import { Download, RunStatus, RunSummary } from './runs.ts'

/** The page size of a search, and of every other list that is shown a page at a time. */
export const PAGE_SIZE = 50

/** A run must meet every part that is given. */
export const RunSearch = z.object({
  /** Each is looked for in the goals, start address, client, inputs, results, rows and the downloads' names. */
  words: z.string().max(1000, 'Search for at most 1,000 characters').default(''),
  statuses: z.array(RunStatus).optional(),
  /** Only the runs that are Done, or only those that are unconfirmed. */
  verdict: z.enum(['done', 'unconfirmed']).optional(),
  /** The run started at this time or later, in milliseconds since 1970. */
  since: z.number().optional(),
  before: z.number().optional(),
  routineId: RoutineId.optional(),
  hasDownloads: z.boolean().default(false),
  /** The index of the first run of the page. One beyond the end gives the last page. */
  from: z.int().min(0).default(0),
})
export type RunSearch = z.infer<typeof RunSearch>

export const FoundRun = RunSummary.extend({
  /** The beginning of its first goal's result, or else of its error. */
  outcome: z.string().nullable(),
  /** Why its first goal failed, in plain words. */
  error: z.string().optional(),
  /** The beginning of its routine's values. */
  values: z.string().optional(),
  /** The first few, with those that the words name ahead of the rest. */
  downloads: z.array(Download),
  downloadCount: z.int(),
})
export type FoundRun = z.infer<typeof FoundRun>

export const FoundRuns = z.object({ total: z.int(), from: z.int(), runs: z.array(FoundRun) })
export type FoundRuns = z.infer<typeof FoundRuns>

export const RunsOnDisk = z.object({ runs: z.int(), bytes: z.int() })
export type RunsOnDisk = z.infer<typeof RunsOnDisk>
