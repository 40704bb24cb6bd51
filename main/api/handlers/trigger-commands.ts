import type { Triggers } from '#main/automation/triggers/triggers'
import type * as ofSchedules from '#shared/commands/schedules'
import type * as ofTriggers from '#shared/commands/triggers'
import { asSchedule, type ScheduleList, type ScheduleSettings } from '#shared/model/schedules'
import type { TriggerList, TriggerSettings } from '#shared/model/triggers'
import type { Handlers } from '../handlers.ts'

type Commands = keyof typeof ofTriggers.triggerCommands | keyof typeof ofSchedules.scheduleCommands
type Streams = keyof typeof ofTriggers.triggerStreams | keyof typeof ofSchedules.scheduleStreams

const byTime = ({ when, ...settings }: ScheduleSettings): TriggerSettings => ({
  ...settings,
  start: { kind: 'time', when },
})

const asSchedules = ({ areRunning, triggers }: TriggerList): ScheduleList => ({
  areRunning,
  schedules: triggers.filter(({ start }) => start.kind === 'time').map(asSchedule),
})

export function triggerCommands(triggers: Triggers): Pick<Handlers['commands'], Commands> {
  return {
    'triggers.add': (request) => triggers.add(request),
    'triggers.change': ({ triggerId, ...settings }) => triggers.change(triggerId, settings),
    'triggers.renewToken': async ({ triggerId }) => ({ token: await triggers.renewToken(triggerId) }),
    'triggers.setPaused': ({ triggerId, isPaused }) => triggers.setPaused(triggerId, isPaused),
    'triggers.runNow': ({ triggerId }) => triggers.get(triggerId).runNow(),
    'triggers.retryFile': ({ triggerId, file }) => triggers.get(triggerId).retryFile(file),
    'triggers.dismissFile': ({ triggerId, file }) => triggers.get(triggerId).dismissFile(file),
    'triggers.remove': ({ triggerId }) => triggers.remove(triggerId),
    'triggers.list': ({ routine }) => triggers.list(routine),

    'schedules.preview': ({ scheduleId, ...timing }) => triggers.preview(timing, scheduleId),
    'schedules.add': async ({ routine, ...settings }) =>
      asSchedule(await triggers.add({ routine, ...byTime(settings) })),
    'schedules.change': async ({ scheduleId, ...settings }) =>
      asSchedule(await triggers.change(scheduleId, byTime(settings))),
    'schedules.setPaused': ({ scheduleId, isPaused }) => triggers.setPaused(scheduleId, isPaused),
    'schedules.remove': ({ scheduleId }) => triggers.remove(scheduleId),
    'schedules.list': async ({ routine }) => asSchedules(await triggers.list(routine)),
  }
}

export function triggerStreams(triggers: Triggers): Pick<Handlers['streams'], Streams> {
  return {
    'triggers.watchList': ({ routine }, signal) => triggers.watchList(routine, signal),
    async *'schedules.watchList'({ routine }, signal) {
      for await (const list of triggers.watchList(routine, signal)) yield asSchedules(list)
    },
  }
}
