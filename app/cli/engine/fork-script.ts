import { fork } from 'node:child_process'
import type { ScriptListener, ScriptProcess } from '#main/host'

export function forkScript(
  entry: string,
  { onMessage, onExit }: ScriptListener,
  env: NodeJS.ProcessEnv = {},
): ScriptProcess {
  // An engine that a command has started has no console, so Windows would open one for its child.
  const child = fork(entry, { env, execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'], windowsHide: true })
  child
    .on('message', onMessage)
    .on('close', onExit)
    .on('error', () => onExit(null))
  // A failure to send is ignored, since a process that has gone is reported by its exit.
  return { send: (message) => void child.send(message, () => {}), kill: () => void child.kill('SIGKILL') }
}
