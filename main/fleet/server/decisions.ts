import { type Decider, type HistoryEntry, MalformedReply, NeedsMending, type Situation } from '#main/agent/decider'
import { EMPTY_NOTEBOOK } from '#main/agent/notebook'
import type { Log } from '#main/base/store/log'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { addUsage, NO_USAGE } from '#shared/model/runs'
import { DecideReply, type DecideRequest } from '../decide-protocol.ts'
import { Rejection } from './jobs/job-rows.ts'

/** A worker that is not ours tells only its actions, and why the last one failed. */
function historyOf(actions: Action[], error: string | null): HistoryEntry[] {
  return actions.map((action, index) => {
    const report = (index === actions.length - 1 && error) || ''
    return { kind: 'step', action, sentence: JSON.stringify(action), reasoning: '', ok: report === '', report }
  })
}

function situationOf(request: DecideRequest): Situation {
  return {
    sessionId: request.session_id,
    runId: request.task_id,
    goal: request.goal,
    today: new Date().toDateString(),
    url: request.current_url,
    observation: request.observation,
    screenshot: request.screenshot_base64,
    history: request.history ?? historyOf(request.previous_actions, request.error),
    error: request.error,
    remarks: request.remarks,
    notebook: request.notebook ?? EMPTY_NOTEBOOK,
    resultSchema: request.result_schema,
    files: request.files,
    customActions: [],
  }
}

/** Decides for a worker. It keeps nothing from one request to the next, so any server can take any of them. */
export async function decide(
  decider: Decider | null,
  request: DecideRequest,
  { signal, log }: { signal: AbortSignal; log: Log },
): Promise<DecideReply> {
  if (!decider) throw new Rejection(422, 'This server has no model. Start it with --model or --decider.')
  let usage = NO_USAGE
  const options: Parameters<Decider['decide']>[1] = {
    signal,
    onUsage: (more) => (usage = addUsage(usage, more)),
    onNotice: (text) => log.warn({ job: request.task_id }, text),
  }
  const situation = situationOf(request)
  try {
    if (request.check) {
      const verdict = await decider.check?.(situation, request.check.result, options)
      return DecideReply.parse({ verdict, usage })
    }
    const { progress, ...decision } = await decider.decide(situation, options)
    const goal_achieved = decision.action.type === 'complete'
    return DecideReply.parse({ ...decision, goal_progress: goal_achieved ? 100 : progress, goal_achieved, usage })
  } catch (error) {
    if (error instanceof MalformedReply) return DecideReply.parse({ flaw: error.message, usage })
    // A worker waits out the one, and fails its job at the other.
    throw error instanceof NeedsMending
      ? new WheelhouseError('unavailable', error.message)
      : new Rejection(422, messageOf(error))
  }
}
