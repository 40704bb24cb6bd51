import { z } from 'zod'
import type { Format } from '#main/base/store/document'
import { Trigger, TriggerSettings } from '#shared/model/triggers'
import { StoredTimetable } from '../schedules/timetable.ts'

const StoredTrigger = TriggerSettings.extend({
  ...Trigger.pick({ id: true, routineId: true, timeZone: true, isPaused: true, last: true, skipped: true }).shape,
  /** What the words of a trigger by time were taken to mean when they were written. */
  timetable: StoredTimetable.optional(),
  /** Every time up to this one has been run, skipped or watched, in milliseconds since 1970. */
  settledUntil: z.number(),
  /** Of the token of an address. */
  tokenDigest: z.string().optional(),
})
export type StoredTrigger = z.infer<typeof StoredTrigger>

/** Version 1 held only schedules, with their timing beside their other settings. */
const ScheduleOfVersion1 = z
  .looseObject({ when: z.string() })
  .transform((old) => ({ ...old, start: { kind: 'time', when: old.when }, timetable: old }))

/** The file keeps the name that it had while there were only schedules. */
export const TRIGGERS_FILE = 'schedules.json'
export const TRIGGERS: Format<StoredTrigger[]> = {
  version: 2,
  schema: z.array(z.preprocess((each) => ScheduleOfVersion1.safeParse(each).data ?? each, StoredTrigger)),
  initial: [],
}

/** One trigger's entry in the file. */
export interface TriggerRecord {
  readonly now: StoredTrigger
  amend(changes: Partial<StoredTrigger>): Promise<void>
}
