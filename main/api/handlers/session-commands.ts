import { listLandmarks, tallestScroller } from '#main/browser/observation/lookups'
import { takePicture } from '#main/browser/observation/picture'
import type { Runs } from '#main/runs/runs'
import type { CommandName } from '#shared/commands'
import { WheelhouseError } from '#shared/errors'
import type { Handlers } from '../handlers.ts'
import type { Launch } from './launches.ts'
import { withWrites } from './untold-writes.ts'

type SessionCommand = Extract<CommandName, `sessions.${string}`>

/** The commands of a run whose every step comes from a program. */
export function sessionCommands(runs: Runs, launch: Launch): Pick<Handlers['commands'], SessionCommand> {
  return {
    'sessions.open': async ({ endsWithClient, timeoutMs, ...request }, caller) => {
      const started = await launch(caller, () => runs.lend(request), endsWithClient)
      const [run, session] = [runs.live(started.runId), runs.lent(started.runId)]
      // A browser that will not start ends the run, and the answer then says why.
      if (timeoutMs) await run.session().catch(() => {})
      const answer = await session.observe({ waitMs: 0, timeoutMs, signal: caller.gone })
      if (answer.status !== 'failed') return { ...started, answer: withWrites(answer, run) }
      await run.stop()
      throw new WheelhouseError('failed', `Could not open ${request.url}. ${answer.report}`)
    },
    'sessions.act': async ({ runId, action, reasoning, ...patience }, { gone }) => {
      const [session, run] = [runs.lent(runId), runs.live(runId)]
      const answer = await session.act(action, reasoning, { ...patience, signal: gone })
      return { ...withWrites(answer, run), action: session.redactor.json(action) }
    },
    'sessions.observe': async ({ runId, ...patience }, { gone }) => {
      const [session, run] = [runs.lent(runId), runs.live(runId)]
      return withWrites(await session.observe({ ...patience, signal: gone }), run)
    },
    'sessions.picture': async ({ runId, format, fullPage, ...patience }, { gone }) => {
      const { data, ...size } = await runs
        .lent(runId)
        .look((turn) => takePicture(turn, { format, fullPage }), { ...patience, signal: gone }, fullPage)
      return { base64: data.toString('base64'), format, ...size }
    },
    'sessions.landmarks': ({ runId, ...patience }, { gone }) =>
      runs.lent(runId).look(listLandmarks, { ...patience, signal: gone }),
    'sessions.scroller': async ({ runId, ...patience }, { gone }) => ({
      ref: await runs.lent(runId).look(tallestScroller, { ...patience, signal: gone }),
    }),
    'sessions.consoleErrors': ({ runId }) => runs.lent(runId).consoleErrors.take(),
    'sessions.withdraw': ({ runId }) => runs.lent(runId).withdraw(),
    'sessions.saveLogin': ({ runId, name }) => runs.live(runId).saveLogin(name),
    'sessions.close': ({ runId }) => runs.takeBack(runId),
  }
}
