import { readArguments } from './arguments.ts'
import { askKeeper } from './control-client.ts'
import { checkFlags, NamingFlags } from './flags.ts'
import { lastStep, openLog } from './log.ts'
import { type Result, success } from './result.ts'
import { noSuchSession, placeOf, readState } from './state.ts'

/** Saving a login and closing an engine take a while. A keeper that is silent for longer is stuck. */
const PATIENCE_MS = 60_000

export async function end(argv: string[]): Promise<Result> {
  const given = readArguments(argv)
  checkFlags(NamingFlags, given)
  const place = placeOf(given.flags)
  const state = readState(place)
  if (state === 'missing') throw noSuchSession(place)
  if (state !== 'corrupt') await askKeeper(state, '/end', {}, PATIENCE_MS)
  const { log, earlier_steps = 0 } = state === 'corrupt' ? { log: place.defaultLog } : state
  return success({ session: place.name, log, steps: Math.max(0, lastStep(openLog(log)) - earlier_steps) })
}
