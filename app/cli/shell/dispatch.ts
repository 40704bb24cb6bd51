import { act } from './act.ts'
import { readArguments } from './arguments.ts'
import { failure, type Result } from './result.ts'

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
