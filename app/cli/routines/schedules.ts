import { valueNamed } from '#main/routines/templates'
import { WheelhouseError } from '#shared/errors'
import type { ApprovalMode } from '#shared/model/approvals'
import type { ParameterValues } from '#shared/model/routines'
import { APPROVALS_OFF } from '#shared/model/runs/run-facts'
import {
  explainSkip,
  formatTime,
  type LastRun,
  type Schedule,
  ScheduleId,
  type ScheduleSettings,
} from '#shared/model/schedules'
import { findNamed, foldName } from '#shared/text/names'
import { callEngine, withVaultIfOpen } from '../engine/with-engine.ts'
import { notesInWords, statusInWords } from '../runs/readable.ts'
import { parse } from '../runs/run-request.ts'
import { oneLine, printJson, printText } from '../terminal/terminal.ts'
import { noteValues, withWholePaths } from './routine-run.ts'

export interface ScheduleFlags {
  timeZone?: string
  param?: ParameterValues
  environment?: string
  login?: string
  approve?: ApprovalMode
  heal?: boolean
  missed?: ScheduleSettings['missed']
  json?: true
}

const localZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone

function warnUnlessRunning(areRunning: boolean): void {
  if (!areRunning)
    process.stderr.write('Nothing runs schedules now. Open the Wheelhouse app, or start: wheelhouse serve\n')
}

function describeLast({ at, status, reason, facts }: LastRun, timeZone: string): string {
  const run = { ...facts, status }
  return `Last: ${formatTime(at, timeZone)}, ${statusInWords(run)}${notesInWords(run)}. ${reason ?? ''}`
}

function describe(
  { id, routineName, words, timeZone, isPaused, next, last, skipped, approve, problem }: Schedule,
  nextCount: number,
): string {
  const details = [
    `Id: ${id}`,
    ...(problem ? [`It cannot run until you change it. ${problem}`] : []),
    ...(isPaused
      ? ['Paused.']
      : next.slice(0, nextCount).map((at, index) => `${index === 0 ? 'Next' : 'Then'}: ${formatTime(at, timeZone)}`)),
    ...(last ? [describeLast(last, timeZone)] : []),
    ...(approve === 'all' ? [`${APPROVALS_OFF.always}.`] : []),
    ...(skipped ? [explainSkip(skipped, timeZone)] : []),
  ]
  return [`${routineName}: ${words} (${timeZone})`, ...details].map(oneLine).join('\n  ')
}

export function add(routine: string, when: string, flags: ScheduleFlags): Promise<void> {
  const { timeZone = localZone(), environment, login, approve, missed } = flags
  return withVaultIfOpen(async (client) => {
    const values = await withWholePaths(client, { routine, values: flags.param ?? {} })
    const settings = { when, timeZone, values, environment, login, approve, heals: flags.heal, missed }
    const schedule = await client.call('schedules.add', { routine, ...settings })
    if (flags.json) printJson(schedule)
    else printText(describe(schedule, schedule.next.length))
    await noteValues(client, { routine, values })
    warnUnlessRunning((await client.call('schedules.list', { routine })).areRunning)
  })
}

export async function list(routine: string | undefined, { json }: { json?: true }): Promise<void> {
  const { schedules, areRunning } = await callEngine('schedules.list', { routine })
  if (json) return printJson(schedules)
  if (schedules.length === 0) return printText('There are no schedules yet. Add one with: wheelhouse schedule add')
  printText(schedules.map((schedule) => describe(schedule, 1)).join('\n'))
  warnUnlessRunning(areRunning)
}

export async function setPaused(id: string, isPaused: boolean): Promise<void> {
  const scheduleId = parse('ID', ScheduleId, id)
  await callEngine('schedules.setPaused', { scheduleId, isPaused })
  printText(isPaused ? 'Paused the schedule.' : 'Resumed the schedule.')
}

export async function remove(id: string): Promise<void> {
  const scheduleId = parse('ID', ScheduleId, id)
  await callEngine('schedules.remove', { scheduleId })
  printText('Removed the schedule.')
}

export async function preview(when: string, { timeZone = localZone(), json }: ScheduleFlags): Promise<void> {
  const timing = await callEngine('schedules.preview', { when, timeZone })
  if (json) return printJson(timing)
  const times = timing.next.map((at) => formatTime(at, timing.timeZone))
  printText([`${timing.words} (${timing.timeZone})`, ...times].join('\n  '))
}

/** What is not given stays as it is. An empty environment or login is none. */
export function change(id: string, when: string, flags: ScheduleFlags): Promise<void> {
  const scheduleId = parse('ID', ScheduleId, id)
  return withVaultIfOpen(async (client) => {
    const old = (await client.call('schedules.list', {})).schedules.find((each) => each.id === scheduleId)
    if (!old) throw new WheelhouseError('usage', `There is no schedule ${id}. See wheelhouse schedule list.`)
    const values = await withWholePaths(client, { routine: old.routineId, values: flags.param ?? {} })
    const changed = new Set(Object.keys(values).map(foldName))
    const { parameters } = (await client.call('routines.get', { routine: old.routineId })).procedure
    const kept = Object.entries(old.values).filter(
      ([name]) => findNamed(parameters, name) && !changed.has(foldName(name)),
    )
    // A value for an input that is gone may be meant for a new one, which must not fall back on its default.
    const lost = Object.keys(old.values).find((name) => !findNamed(parameters, name))
    const open = parameters.find(({ name }) => valueNamed({ ...old.values, ...values }, name) === undefined)
    if (lost !== undefined && open)
      throw new WheelhouseError(
        'usage',
        `The routine has no input "${lost}" any more. Give --param ${open.name}=VALUE.`,
      )
    const schedule = await client.call('schedules.change', {
      scheduleId,
      when: when || old.when,
      timeZone: flags.timeZone ?? old.timeZone,
      values: { ...Object.fromEntries(kept), ...values },
      environment: (flags.environment ?? old.environment) || null,
      login: (flags.login ?? old.login) || null,
      approve: flags.approve ?? old.approve,
      heals: flags.heal ?? old.heals,
      missed: flags.missed ?? old.missed,
      fleet: old.fleet,
    })
    if (flags.json) printJson(schedule)
    else printText(describe(schedule, schedule.next.length))
    await noteValues(client, { routine: old.routineId, values: schedule.values })
  })
}
