/** A schedule is a trigger by time, with its `when` beside its other settings. */

import { z } from 'zod'
import { refuse } from '../errors.ts'
import { RoutineKey } from './routines.ts'
import { type Skipped, TimeStart, Trigger, TriggerSettings } from './triggers.ts'

export const Timing = z.object({ when: TimeStart.shape.when, timeZone: TriggerSettings.shape.timeZone })
export type Timing = z.infer<typeof Timing>

/** How a timing was understood. */
export const TimingPreview = z.object({
  words: z.string(),
  timeZone: z.string(),
  next: z.array(z.iso.datetime()),
})
export type TimingPreview = z.infer<typeof TimingPreview>

export const ScheduleSettings = TriggerSettings.omit({ start: true }).extend(Timing.shape)
export type ScheduleSettings = z.infer<typeof ScheduleSettings>

export const ScheduleRequest = ScheduleSettings.extend({ routine: RoutineKey })

export const Schedule = Trigger.omit({ start: true }).extend({ when: Timing.shape.when })
export type Schedule = z.infer<typeof Schedule>

export function asSchedule({ start, ...trigger }: Trigger): Schedule {
  return start.kind === 'time' ? { ...trigger, when: start.when } : refuse('This trigger is not a schedule.')
}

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

export function explainSkip({ at, cause, file }: Skipped, timeZone: string): string {
  const why = {
    missed: 'Wheelhouse was closed or asleep',
    overlap: 'the run before had not ended',
    same: `${file} is the same file as before`,
    own: `${file} holds results of Wheelhouse`,
  }[cause]
  return `Skipped ${formatTime(at, timeZone)}: ${why}.`
}
