import { z } from 'zod'
import { Download, RunFacts, RunSummary } from '#shared/model/runs'

/** What lists, searching and retention need of a run, so that none has to read its journal. */
export const RunDigest = z.object({
  outcome: z.string().nullable(),
  error: z.string().optional(),
  values: z.string().optional(),
  /** The three above hold all that a search looks for in the journal. */
  isWhole: z.boolean().optional(),
  /** Absent in one that an earlier release made. */
  facts: RunFacts.optional(),
  downloads: z.array(Download),
  /** The time of its last event. */
  lastAt: z.number(),
  /** The size of the run's folder. */
  bytes: z.int(),
})
export type RunDigest = z.infer<typeof RunDigest>

/** An entry of the index. An entry that lacks a digest, or its facts, gets it when that is first needed. */
export const FiledRun = RunSummary.extend({ digest: RunDigest.optional() })
export type FiledRun = z.infer<typeof FiledRun>
