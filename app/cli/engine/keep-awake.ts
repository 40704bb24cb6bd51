import { type ChildProcess, spawn } from 'node:child_process'

/** Each keeps the machine awake while `cat` runs, and `cat` ends with its input, so also when this process dies. */
const STAY_AWAKE: Partial<Record<NodeJS.Platform, [program: string, ...args: string[]]>> = {
  darwin: ['caffeinate', '-i', 'cat'],
  linux: ['systemd-inhibit', '--what=idle', '--who=Wheelhouse', '--why=A run is going on', 'cat'],
}
/** The next row of a batch follows at once, and need not start the program again. */
const LINGER_MS = 200

let child: ChildProcess | undefined
let holds = 0

function release(): void {
  if (--holds > 0) return
  child?.stdin?.destroy()
  child = undefined
}

export function keepAwake(): () => void {
  const [program, ...args] = STAY_AWAKE[process.platform] ?? []
  if (program === undefined) return () => {}
  holds++
  child ??= spawn(program, args, { stdio: ['pipe', 'ignore', 'ignore'] }).on('error', () => {})
  return () => void setTimeout(release, LINGER_MS).unref()
}
