import { z } from 'zod'
import { RoutineKey } from '../model/routines.ts'
import { Trigger, TriggerId, TriggerList, TriggerRequest, TriggerSettings } from '../model/triggers.ts'
import { type Contract, done } from './contract.ts'

const trigger = z.object({ triggerId: TriggerId })
const file = trigger.extend({ file: z.string().min(1).max(255) })
/** Without `routine`, the triggers of every routine. */
const ofRoutine = z.object({ routine: RoutineKey.optional() })

export const triggerCommands = {
  /** The token of an address is given here, and never again. */
  'triggers.add': { input: TriggerRequest, output: Trigger.extend({ token: z.string().optional() }), unredacted: true },
  /** Replaces all of its settings. Its kind stays. */
  'triggers.change': { input: TriggerSettings.extend(trigger.shape), output: Trigger, unredacted: true },
  /** The old token stops working at once. */
  'triggers.renewToken': { input: trigger, output: z.object({ token: z.string() }), unredacted: true },
  /** During a pause, times pass, files wait, and calls are refused. */
  'triggers.setPaused': { input: trigger.extend({ isPaused: z.boolean() }), output: done },
  /** Starts a run outside its times. Refused for a folder, and while its last run has not ended. */
  'triggers.runNow': { input: trigger, output: done },
  /** Gives a file a turn, whatever became of it before. It asks before it repeats a change of its last try. */
  'triggers.retryFile': { input: file, output: done },
  /** Takes a file off the list of those that failed. */
  'triggers.dismissFile': { input: file, output: done },
  /** A run that it has started goes on. */
  'triggers.remove': { input: trigger, output: done },
  'triggers.list': { input: ofRoutine, output: TriggerList, unredacted: true },
} as const satisfies Record<string, Contract>

export const triggerStreams = {
  'triggers.watchList': { input: ofRoutine, output: TriggerList, unredacted: true },
} as const satisfies Record<string, Contract>
