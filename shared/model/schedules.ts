import { z } from 'zod'
import { RoutineId, RoutineKey } from './routines.ts'
import { ReplayRequest, RunFacts, RunId, RunStatus } from './runs.ts'

export const MAX_SCHEDULES = 200

export const ScheduleId = z.uuid('That is not the id of a schedule')

export const Timing = z.object({
  /** In plain words, or cron. */
  when: z.string().trim().min(1, 'Say when it should run').max(200),
  /** Such as `Europe/Berlin`. The default is that of the engine's machine. */
  timeZone: z.string().trim().max(100).optional(),
})
export type Timing = z.infer<typeof Timing>

/** How a timing was understood. */
export const TimingPreview = z.object({
  words: z.string(),
  timeZone: z.string(),
  next: z.array(z.iso.datetime()),
})
export type TimingPreview = z.infer<typeof TimingPreview>

export const ScheduleSettings = z.object({
  ...Timing.shape,
  ...ReplayRequest.pick({ values: true, environment: true, login: true, approve: true, heals: true, fleet: true })
    .shape,
  /** For the times that pass while Wheelhouse is closed or the machine sleeps: one run for all of them, or none. */
  missed: z.enum(['run', 'skip']).default('run'),
})
export type ScheduleSettings = z.infer<typeof ScheduleSettings>

export const ScheduleRequest = ScheduleSettings.extend({ routine: RoutineKey })
export type ScheduleRequest = z.infer<typeof ScheduleRequest>

export const LastRun = z.object({
  at: z.iso.datetime(),
  /** Null when it could not start. */
  runId: RunId.nullable(),
  status: RunStatus,
  /** Why it failed or waits. */
  reason: z.string().nullable(),
  /** For as long as the run is kept. */
  facts: RunFacts.optional(),
})
export type LastRun = z.infer<typeof LastRun>

/** A time that was let pass since the last run began: it was missed, or that run had not ended. */
export const SkippedTime = z.object({ at: z.iso.datetime(), cause: z.enum(['missed', 'overlap']) })
export type SkippedTime = z.infer<typeof SkippedTime>

export const Schedule = ScheduleSettings.extend({
  id: ScheduleId,
  routineId: RoutineId,
  routineName: z.string(),
  /** A schedule that is paused has no `next`. */
  ...TimingPreview.shape,
  isPaused: z.boolean(),
  /** Why it cannot start as it is: its routine's inputs have changed, or its environment is gone. */
  problem: z.string().optional(),
  last: LastRun.nullable(),
  skipped: SkippedTime.nullable(),
})
export type Schedule = z.infer<typeof Schedule>

export const ScheduleList = z.object({
  /** False in an engine that a command has started for itself. */
  areRunning: z.boolean(),
  schedules: z.array(Schedule),
})
export type ScheduleList = z.infer<typeof ScheduleList>

/** `Mon, Mar 30, 2026, 9:00 AM GMT+2`, on the clock of the schedule's own zone. */
export function formatTime(at: string, timeZone: string): string {
  return new Date(at).toLocaleString(undefined, {
    weekday: 'short',
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZone,
    timeZoneName: 'short',
  })
}

export function explainSkip({ at, cause }: SkippedTime, timeZone: string): string {
  const why = cause === 'missed' ? 'Wheelhouse was closed or asleep' : 'the run before had not ended'
  return `Skipped ${formatTime(at, timeZone)}: ${why}.`
}
