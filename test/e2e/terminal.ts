import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'
import { type Script, serveDecider } from '#test/support/decide-endpoint'
import { environmentFor } from './electron.ts'

/** `wheelhouse run`, as from a terminal. Resolves, once it has started, with its coming exit code. */
export async function runInTerminal(dataFolder: string, goal: string, url: string, script: Script) {
  const decider = await serveDecider(script)
  const args = ['out/main/cli.cjs', 'run', '--json', '--goal', goal, '--url', url, '--decider', decider.url]
  const command = spawn(process.execPath, args, {
    env: environmentFor(dataFolder),
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exitCode = once(command, 'exit').then(([code]) => code)
  onTestFinished(async () => {
    command.kill()
    await exitCode
  })
  await once(command.stdout, 'data')
  return { exitCode, decider }
}
