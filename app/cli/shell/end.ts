import { readArguments } from './arguments.ts'
import { askKeeper } from './control-client.ts'
import { checkFlags, NamingFlags } from './flags.ts'
import { lastStep, openLog } from './log.ts'
import { type Result, success } from './result.ts'
import { noSuchSession, sessionPathsOf, readState } from './state.ts'

/** Saving a login and closing an engine take a while. A keeper that is silent for longer is stuck. */
const TIMEOUT_MS = 60_000

export async function end(argv: string[]): Promise<Result> {
  const given = readArguments(argv)
  checkFlags(NamingFlags, given)
  const paths = sessionPathsOf(given.flags)
  const state = readState(paths)
  if (state === 'missing') throw noSuchSession(paths)
  if (state !== 'corrupt') await askKeeper(state, '/end', {}, TIMEOUT_MS)
  const { log, earlier_steps = 0 } = state === 'corrupt' ? { log: paths.defaultLog } : state
  return success({ session: paths.name, log, steps: Math.max(0, lastStep(openLog(log)) - earlier_steps) })
}
