import { readArguments } from './arguments.ts'
import { askKeeper } from './control-client.ts'
import { failure, type Result } from './result.ts'
import { noSuchSession, sessionPathsOf, readState } from './state.ts'

const ACTIONS = /^(aria|shot|click|type|scroll|observe|do)$/
const SESSION_COMMANDS = /^session-(start|act|end)$/
const PROGRAMS_OWN = /^(-h|--help|-V|--version)$/

export function isShellCommand([first = '']: string[]): boolean {
  return SESSION_COMMANDS.test(first) || ACTIONS.test(first) || (first.startsWith('-') && !PROGRAMS_OWN.test(first))
}

async function resultOf(argv: string[]): Promise<Result> {
  const [command, ...rest] = argv
  if (command === 'session-act') return act(rest)
  if (command === 'session-start') return (await import('./start.ts')).start(rest)
  if (command === 'session-end') return (await import('./end.ts')).end(rest)
  return (await import('./one-shot.ts')).oneShot(argv)
}

/** Prints one JSON line, whatever happens. */
export async function runShellCommand(argv: string[]): Promise<void> {
  if (readArguments(argv).flags.help) return void process.stdout.write((await import('./help.ts')).HELP)
  const { exit, line } = await resultOf(argv).catch(failure)
  process.exitCode = exit
  // An act has nothing to wait for, and leaving at once spares it Node's own tidying up.
  process.stdout.write(`${JSON.stringify(line)}\n`, () => argv[0] === 'session-act' && process.exit())
}

/** The keeper reads the arguments, since it has zod loaded already. */
export async function act(argv: string[]): Promise<Result> {
  const given = readArguments(argv)
  const paths = sessionPathsOf(given.flags)
  const state = readState(paths)
  if (state === 'missing') throw noSuchSession(paths)
  if (state === 'corrupt') throw new Error(`${paths.stateFile} is corrupt. Replace it with session-start.`)
  const request = { argv, cwd: process.cwd(), archive: process.env.SEE_ACT_ARCHIVE_DIR }
  const answered = await askKeeper(state, '/act', request)
  if (answered) return answered

  const ended = failure(`The session "${paths.name}" has ended, or was left idle for too long. Use session-start.`)
  return (await import('./log.ts')).logged(state.log, given, () => Promise.resolve(ended))
}
