import { z } from 'zod'
import { RoutineKey } from '../model/routines.ts'
import { Schedule, ScheduleList, ScheduleRequest, ScheduleSettings, Timing, TimingPreview } from '../model/schedules.ts'
import { TriggerId } from '../model/triggers.ts'
import { type Contract, done } from './contract.ts'

const schedule = z.object({ scheduleId: TriggerId })
/** Without `routine`, the schedules of every routine. */
const ofRoutine = z.object({ routine: RoutineKey.optional() })

export const scheduleCommands = {
  /** Says how a timing is understood, for a new schedule or as a change to this one. It stores nothing. */
  'schedules.preview': { input: Timing.extend(schedule.partial().shape), output: TimingPreview },
  'schedules.add': { input: ScheduleRequest, output: Schedule, unredacted: true },
  /** Replaces all of its settings. */
  'schedules.change': { input: ScheduleSettings.extend(schedule.shape), output: Schedule, unredacted: true },
  /** The times that pass during a pause are not made up for. */
  'schedules.setPaused': { input: schedule.extend({ isPaused: z.boolean() }), output: done },
  /** A run that it has started goes on. */
  'schedules.remove': { input: schedule, output: done },
  'schedules.list': { input: ofRoutine, output: ScheduleList, unredacted: true },
} as const satisfies Record<string, Contract>

export const scheduleStreams = {
  'schedules.watchList': { input: ofRoutine, output: ScheduleList, unredacted: true },
} as const satisfies Record<string, Contract>
