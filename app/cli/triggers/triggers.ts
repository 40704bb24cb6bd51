/** The commands of `trigger`, and of `schedule`, which is the name for triggers by time. */

import { localZone } from '#main/automation/schedules/time-zones'
import { refuse } from '#shared/errors'
import { asSchedule, formatTime } from '#shared/model/schedules'
import { type Trigger, TriggerId } from '#shared/model/triggers'
import { callEngine, withVaultIfOpen } from '../engine/with-engine.ts'
import { noteValues } from '../routines/routine-run.ts'
import { parse } from '../runs/run-request.ts'
import { printJson, printNote, printText } from '../terminal/terminal.ts'
import { settingsOf, type TriggerFlags } from './settings.ts'
import { describe } from './trigger-lines.ts'

/** Which of the two the user has typed. */
export type Noun = 'schedule' | 'trigger'

const idOf = (id: string): { triggerId: string } => ({ triggerId: parse('ID', TriggerId, id) })
const jsonOf = (noun: Noun, trigger: Trigger): object => (noun === 'schedule' ? asSchedule(trigger) : trigger)

function warnUnlessRunning(noun: Noun, areRunning: boolean): void {
  if (!areRunning) printNote(`Nothing runs ${noun}s now. Open the Wheelhouse app, or start: wheelhouse serve`)
}

function printToken(token: string): void {
  printText(`Token: ${token}\nKeep it now, since it is not shown again. Send it as Authorization: Bearer TOKEN.`)
}

export function add(noun: Noun, routine: string, flags: TriggerFlags): Promise<void> {
  return withVaultIfOpen(async (client) => {
    const settings = await settingsOf(client, routine, flags)
    const trigger = await client.call('triggers.add', settings)
    if (flags.json) printJson(jsonOf(noun, trigger))
    else printText(describe(trigger, trigger.next.length))
    if (trigger.token && !flags.json) printToken(trigger.token)
    await noteValues(client, { routine, values: settings.values ?? {} })
    warnUnlessRunning(noun, (await client.call('triggers.list', { routine })).areRunning)
  })
}

export function change(noun: Noun, id: string, flags: TriggerFlags): Promise<void> {
  const { triggerId } = idOf(id)
  return withVaultIfOpen(async (client) => {
    const old = (await client.call('triggers.list', {})).triggers.find((each) => each.id === triggerId)
    if (!old || (noun === 'schedule' && old.start.kind !== 'time'))
      refuse(`There is no ${noun} ${id}. See wheelhouse ${noun} list.`)
    const { routine, ...settings } = await settingsOf(client, old.routineId, flags, old)
    const trigger = await client.call('triggers.change', { triggerId, ...settings })
    if (flags.json) printJson(jsonOf(noun, trigger))
    else printText(describe(trigger, trigger.next.length))
    await noteValues(client, { routine, values: trigger.values })
  })
}

export async function list(noun: Noun, routine: string | undefined, { json }: { json?: true }): Promise<void> {
  const { triggers: all, areRunning } = await callEngine('triggers.list', { routine })
  const triggers = all.filter(({ start }) => noun === 'trigger' || start.kind === 'time')
  if (json) return printJson(triggers.map((trigger) => jsonOf(noun, trigger)))
  if (triggers.length === 0) return printText(`There are no ${noun}s yet. Add one with: wheelhouse ${noun} add`)
  printText(triggers.map((trigger) => describe(trigger, 1)).join('\n'))
  warnUnlessRunning(noun, areRunning)
}

export async function setPaused(noun: Noun, id: string, isPaused: boolean): Promise<void> {
  await callEngine('triggers.setPaused', { ...idOf(id), isPaused })
  printText(`${isPaused ? 'Paused' : 'Resumed'} the ${noun}.`)
}

export async function remove(noun: Noun, id: string): Promise<void> {
  await callEngine('triggers.remove', idOf(id))
  printText(`Removed the ${noun}.`)
}

export async function runNow(id: string): Promise<void> {
  await callEngine('triggers.runNow', idOf(id))
  printText('Started it. See how it goes with: wheelhouse trigger list')
}

export async function retryFile(id: string, file: string): Promise<void> {
  await callEngine('triggers.retryFile', { ...idOf(id), file })
  printText('The file is in the queue.')
  warnUnlessRunning('trigger', (await callEngine('triggers.list', {})).areRunning)
}

export async function dismissFile(id: string, file: string): Promise<void> {
  await callEngine('triggers.dismissFile', { ...idOf(id), file })
  printText('Took the file off the list.')
}

export async function renewToken(id: string, { json }: { json?: true }): Promise<void> {
  const { token } = await callEngine('triggers.renewToken', idOf(id))
  if (json) printJson({ token })
  else printToken(token)
}

export async function preview(when: string, { timeZone = localZone(), json }: TriggerFlags): Promise<void> {
  const timing = await callEngine('schedules.preview', { when, timeZone })
  if (json) return printJson(timing)
  const times = timing.next.map((at) => formatTime(at, timing.timeZone))
  printText([`${timing.words} (${timing.timeZone})`, ...times].join('\n  '))
}
