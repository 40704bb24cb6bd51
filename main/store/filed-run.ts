import { z } from 'zod'
import { Download, RunSummary } from '#shared/runs'

/** What searching and retention need of a run, so that neither has to read its journal. */
export const RunDigest = z.object({
  outcome: z.string().nullable(),
  values: z.string().optional(),
  skips: z.int().optional(),
  downloads: z.array(Download),
  /** The time of its last event. */
  lastAt: z.number(),
  /** Of its folder. */
  bytes: z.int(),
})
export type RunDigest = z.infer<typeof RunDigest>

/** An entry of the index. One that lacks a digest gets it when that is first needed. */
export const FiledRun = RunSummary.extend({ digest: RunDigest.optional() })
export type FiledRun = z.infer<typeof FiledRun>
