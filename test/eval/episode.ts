import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { addUsage, NO_USAGE, type RunRequest, type RunState } from '#shared/model/runs'
import type { Wheelhouse } from '../bench/wheelhouse.ts'
import type { Result } from './report.ts'

/** A fresh page or app with a goal, which knows by itself whether that is met. */
export interface Scene {
  goal: string
  url: string
  allowFiles?: string[]
  /** Its verdict is final once given, whatever the run goes on to do. */
  endsItself?: true
  /** Why the goal is not met, if it is not. */
  failure(): string | undefined
  close(): Promise<void>
}

export interface Episode {
  suite: string
  name: string
  setUp(wheelhouse: Wheelhouse): Promise<Scene>
}

export type RunOptions = Omit<RunRequest, 'goal' | 'url'>

const waitsFor = (state: RunState) => ('reason' in state && state.reason) || state.phase

/** Nobody is there to help, so a run that waits is stopped. */
export async function runAlone({ client }: Wheelhouse, request: RunRequest) {
  const { runId } = await client.call('runs.start', { ...request, allowOrigins: [new URL(request.url).origin] })
  let usage = NO_USAGE
  let steps = 0
  let asked: string | undefined
  for await (const events of client.watch('runs.events', { runId })) {
    for (const event of events) {
      if (event.type === 'usage') usage = addUsage(usage, event.usage)
      if (event.type === 'intent') steps = event.step
      if (event.type !== 'state') continue
      const { state } = event
      if (state.phase === 'finished') return { runId, ending: state, usage, steps, asked }
      if (state.phase === 'queued' || state.phase === 'running' || asked) continue
      asked = waitsFor(state)
      await client.call('runs.stop', { runId })
    }
  }
  throw new Error('The engine stopped reporting before the run had ended.')
}

/** Leaves the run's journal and pictures in `trace`. */
export async function play(wheelhouse: Wheelhouse, episode: Episode, options: RunOptions, trace: string) {
  const scene = await episode.setUp(wheelhouse)
  try {
    const { goal, url, allowFiles = [] } = scene
    const start = performance.now()
    const { runId, ending, usage, steps, asked } = await runAlone(wheelhouse, { ...options, goal, url, allowFiles })
    const seconds = Math.round((performance.now() - start) / 1000)
    if (ending.errorKind === 'unavailable') throw new Error(ending.error ?? 'The model or the browser is unavailable.')
    await cp(join(wheelhouse.home, 'runs', runId), trace, { recursive: true })
    const failure = scene.failure() ?? (asked && !scene.endsItself ? 'It asked for the person.' : null)
    return {
      suite: episode.suite,
      name: episode.name,
      goal,
      success: failure === null,
      failure,
      status: ending.status,
      verified: ending.verified,
      said: asked ? `Asked: ${asked}` : (ending.error ?? ending.result),
      steps,
      modelCalls: usage.modelCalls,
      inputTokens: usage.inputTokens,
      outputTokens: usage.outputTokens,
      seconds,
      trace,
    } satisfies Partial<Result>
  } finally {
    await scene.close()
  }
}
