import { z } from 'zod'
import type { Format } from '#main/base/store/document'
import { Schedule } from '#shared/model/schedules'

const StoredSchedule = Schedule.omit({ routineName: true, words: true, next: true, problem: true }).extend({
  /** What `when` was taken to mean when it was written. */
  crons: z.array(z.string()).min(1),
  /** Every time up to this one has been run or skipped, in milliseconds since 1970. */
  settledUntil: z.number(),
})
export type StoredSchedule = z.infer<typeof StoredSchedule>

export const SCHEDULES: Format<StoredSchedule[]> = { version: 1, schema: z.array(StoredSchedule), initial: [] }
