import { listLandmarks, tallestScroller } from '#main/browser/observation/lookups'
import { takePicture } from '#main/browser/observation/picture'
import { ProgramRuns } from '#main/runs/kinds/program/program-runs'
import type { Runs } from '#main/runs/runs'
import type { CommandName } from '#shared/commands'
import { WheelhouseError } from '#shared/errors'
import type { Handlers } from '../handlers.ts'
import type { Launch } from './launches.ts'

type SessionCommand = Extract<CommandName, `sessions.${string}`>

/** The commands of a run whose every step comes from a program. */
export function sessionCommands(runs: Runs, launch: Launch): Pick<Handlers['commands'], SessionCommand> {
  const sessions = new ProgramRuns(runs)
  return {
    'sessions.open': async ({ endsWithClient, timeoutMs, ...request }, caller) => {
      const started = await launch(caller, () => sessions.open(request), endsWithClient)
      const run = sessions.get(started.runId)
      // A browser that will not start ends the run, and the answer then says why.
      if (timeoutMs) await run.session().catch(() => {})
      const answer = await run.requests.observe({ waitMs: 0, timeoutMs, signal: caller.gone })
      if (answer.status !== 'failed') return { ...started, answer }
      await run.stop()
      throw new WheelhouseError('failed', `Could not open ${request.url}. ${answer.report}`)
    },
    'sessions.act': async ({ runId, action, reasoning, ...deadlines }, { gone }) => {
      const run = sessions.get(runId)
      const answer = await run.requests.act(action, reasoning, { ...deadlines, signal: gone })
      return { ...answer, action: run.redactor.json(action) }
    },
    'sessions.observe': ({ runId, ...deadlines }, { gone }) =>
      sessions.get(runId).requests.observe({ ...deadlines, signal: gone }),
    'sessions.picture': async ({ runId, format, fullPage, ...deadlines }, { gone }) => {
      const { data, ...size } = await sessions
        .get(runId)
        .requests.look((turn) => takePicture(turn, { format, fullPage }), { ...deadlines, signal: gone }, fullPage)
      return { base64: data.toString('base64'), format, ...size }
    },
    'sessions.landmarks': ({ runId, ...deadlines }, { gone }) =>
      sessions.get(runId).requests.look(listLandmarks, { ...deadlines, signal: gone }),
    'sessions.scroller': async ({ runId, ...deadlines }, { gone }) => ({
      ref: await sessions.get(runId).requests.look(tallestScroller, { ...deadlines, signal: gone }),
    }),
    'sessions.consoleErrors': ({ runId }) => sessions.get(runId).consoleErrors.take(),
    'sessions.withdraw': ({ runId }) => sessions.get(runId).requests.withdraw(),
    'sessions.saveLogin': ({ runId, name }) => sessions.get(runId).saveLogin(name),
    'sessions.close': ({ runId }) => sessions.close(runId),
  }
}
