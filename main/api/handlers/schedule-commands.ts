import type { Schedules } from '#main/automation/schedules/schedules'
import type { scheduleCommands as commands, scheduleStreams as streams } from '#shared/commands/schedules'
import type { Handlers } from '../handlers.ts'

export function scheduleCommands(schedules: Schedules): Pick<Handlers['commands'], keyof typeof commands> {
  return {
    'schedules.preview': (timing) => schedules.preview(timing),
    'schedules.add': (request) => schedules.add(request),
    'schedules.change': ({ scheduleId, ...settings }) => schedules.change(scheduleId, settings),
    'schedules.setPaused': ({ scheduleId, isPaused }) => schedules.setPaused(scheduleId, isPaused),
    'schedules.remove': ({ scheduleId }) => schedules.remove(scheduleId),
    'schedules.list': ({ routine }) => schedules.list(routine),
  }
}

export function scheduleStreams(schedules: Schedules): Pick<Handlers['streams'], keyof typeof streams> {
  return { 'schedules.watchList': ({ routine }, signal) => schedules.watchList(routine, signal) }
}
