import type { Runs } from '#main/runs/runs'
import type { CommandName } from '#shared/commands'
import type { Handlers } from './handlers.ts'
import type { Launch } from './launches.ts'

type SessionCommand = Extract<CommandName, `sessions.${string}`>

/** The commands of a run whose every step comes from a program. */
export function sessionCommands(runs: Runs, launch: Launch): Pick<Handlers['commands'], SessionCommand> {
  return {
    'sessions.open': async ({ endsWithClient, ...request }, caller) => {
      const started = await launch(caller, () => runs.lend(request), endsWithClient)
      return { ...started, answer: await runs.lent(started.runId).observe({ waitMs: 0, signal: caller.gone }) }
    },
    'sessions.act': ({ runId, action, reasoning, waitMs }, { gone }) =>
      runs.lent(runId).act(action, reasoning, { waitMs, signal: gone }),
    'sessions.observe': ({ runId, waitMs }, { gone }) => runs.lent(runId).observe({ waitMs, signal: gone }),
    'sessions.withdraw': ({ runId }) => runs.lent(runId).withdraw(),
    'sessions.saveLogin': ({ runId, name }) => runs.live(runId).saveLogin(name),
    'sessions.close': ({ runId }) => runs.takeBack(runId),
  }
}
