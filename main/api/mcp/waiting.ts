import { isOver, type RunState, type RunStatus, statusOf } from '#shared/model/runs'
import { type RunEvent, stateOf } from '#shared/model/runs/events'
import { type Call, LONGEST_WAIT_MS } from './tool.ts'

/** Resolves with undefined if `work` takes too long or the call is cancelled. The work itself goes on. */
export function inTime<Result>(work: Promise<Result>, { signal }: Call): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined)
    const timer = setTimeout(giveUp, LONGEST_WAIT_MS)
    if (signal.aborted) giveUp()
    signal.addEventListener('abort', giveUp, { once: true })
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

/** Why a run waits, in words for a client. */
export function reasonOf(state: RunState): string | undefined {
  if (state.phase === 'needs_approval') return `The operator is asked to approve: ${state.sentence}. ${state.reason}`
  if (state.phase === 'needs_person') return `It waits for the person: ${state.reason}`
  if (state.phase === 'takeover') return 'The person is driving.'
  return state.phase === 'paused' ? 'The operator has paused it.' : undefined
}

/** A run's events, once its status is one that is waited for or the time is up. Each step is reported as progress. */
export async function followRun(
  runId: string,
  { client, signal, progress }: Call,
  isAwaited: (status: RunStatus) => boolean,
  timeoutMs = LONGEST_WAIT_MS,
): Promise<RunEvent[]> {
  const events: RunEvent[] = []
  const enough = new AbortController()
  const stop = (): void => enough.abort()
  let timer: NodeJS.Timeout | undefined
  signal.throwIfAborted()
  signal.addEventListener('abort', stop, { once: true })
  try {
    for await (const batch of client.watch('runs.events', { runId }, enough.signal)) {
      for (const event of batch) events.push(event)
      const state = stateOf(events)
      if (isAwaited(statusOf(state))) break
      // However short the time, the first batch is waited for.
      timer ??= setTimeout(stop, Math.min(timeoutMs, LONGEST_WAIT_MS))
      const news = reasonOf(state) ?? batch.findLast((event) => event.type === 'intent')?.sentence
      if (news) progress(news)
    }
  } finally {
    clearTimeout(timer)
  }
  signal.throwIfAborted()
  return events
}

/** Waits for a run that this very call has started, and stops it if the call is cancelled. */
export async function waitForEnd(runId: string, call: Call): Promise<RunEvent[]> {
  try {
    return await followRun(runId, call, isOver)
  } catch (error) {
    await call.client.call('runs.stop', { runId }).catch(() => {})
    throw error
  }
}
