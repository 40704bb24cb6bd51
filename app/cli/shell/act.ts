import { readArguments } from './arguments.ts'
import { askKeeper } from './control-client.ts'
import { failure, type Result } from './result.ts'
import { noSuchSession, placeOf, readState } from './state.ts'

/** The keeper reads the arguments, since it has zod loaded already. */
export async function act(argv: string[]): Promise<Result> {
  const given = readArguments(argv)
  const place = placeOf(given.flags)
  const state = readState(place)
  if (state === 'missing') throw noSuchSession(place)
  if (state === 'corrupt') throw new Error(`${place.stateFile} is corrupt. Replace it with session-start.`)
  const request = { argv, cwd: process.cwd(), archive: process.env.SEE_ACT_ARCHIVE_DIR }
  const answered = await askKeeper(state, '/act', request)
  if (answered) return answered

  const ended = failure(`The session "${place.name}" has ended, or was left idle for too long. Use session-start.`)
  return (await import('./log.ts')).logged(state.log, given, () => Promise.resolve(ended))
}
