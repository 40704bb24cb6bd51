import type { InputOf } from '#shared/commands'
import type { Step } from '../../sites/task.ts'
import { serveDecider } from '../decider.ts'
import type { Wheelhouse } from '../wheelhouse.ts'

export interface Ended {
  /** Why the run did not succeed. */
  error: string | undefined
  modelCalls: number
}

/** Follows a run to its end. One that waits for the person has failed. */
async function ended({ client }: Pick<Wheelhouse, 'client'>, { runId }: { runId: string }): Promise<Ended> {
  let modelCalls = 0
  for await (const events of client.watch('runs.events', { runId })) {
    for (const event of events) {
      if (event.type === 'usage') modelCalls += event.usage.modelCalls
      if (event.type !== 'state') continue
      const { state } = event
      if (state.phase === 'finished') {
        return { error: state.status === 'succeeded' ? undefined : (state.error ?? state.status), modelCalls }
      }
      if (state.phase === 'needs_person' || state.phase === 'needs_approval') {
        await client.call('runs.stop', { runId })
        return { error: `It waits for the person: ${state.reason}`, modelCalls }
      }
    }
  }
  return { error: 'The run did not finish.', modelCalls }
}

interface Scripted extends Pick<InputOf<'runs.start'>, 'goal' | 'url' | 'allowFiles' | 'login'> {
  steps: Step[]
  known?: Record<string, string>
}

/** Has a scripted agent take the steps. */
export async function runSteps(wheelhouse: Pick<Wheelhouse, 'client'>, { steps, known, ...request }: Scripted) {
  const { server, decider } = await serveDecider(steps, known)
  const run = await wheelhouse.client.call('runs.start', { ...request, decider, vision: 'off', approve: 'all' })
  const { error } = await ended(wheelhouse, run)
  server.close()
  if (error) throw new Error(`The scripted run "${request.goal}" failed. ${error}`)
  return run
}

interface Lesson extends Scripted {
  name: string
  /** The values that become parameters, by name. */
  parameters: Record<string, string>
}

/** Saves a scripted run as a routine. */
export async function saveRoutine(wheelhouse: Wheelhouse, { name, parameters, ...scripted }: Lesson) {
  const run = await runSteps(wheelhouse, scripted)
  return wheelhouse.client.call('routines.saveRun', {
    runId: run.runId,
    name,
    parameters: Object.entries(parameters).map(([name, value]) => ({ name, value })),
  })
}

/** With no decider, so that nothing can heal. */
export async function runRoutine(wheelhouse: Wheelhouse, request: InputOf<'routines.run'>) {
  return ended(wheelhouse, await wheelhouse.client.call('routines.run', { ...request, approve: 'all' }))
}
