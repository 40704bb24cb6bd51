import { parseAction, type ParsedAction } from '#main/actions/parse'
import { type DecideOptions, type Decider, type Decision, MalformedReply, type Situation } from '#main/agent/decider'
import { happeningsOf } from '#main/agent/notebook'
import { resultOf } from '#main/agent/result'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { RunHappening } from '#shared/model/runs/events'
import type { Journal } from '../../core/journal.ts'

const MOST_REPLIES = 3

/** A decision whose actions are all valid. */
export interface ValidDecision extends Pick<Decision, 'reasoning' | 'progress'> {
  first: ParsedAction
  further: ParsedAction[]
  /** What it adds to the agent's notebook. */
  happenings: RunHappening[]
}

function validate(
  { action, further = [], entries = {}, ...commentary }: Decision,
  situation: Situation,
): ValidDecision {
  const { customActions, notebook, resultSchema } = situation
  try {
    const happenings = happeningsOf(entries, notebook)
    const first = parseAction(action, customActions)
    if (first.definition.type === 'complete') {
      const rows = [...notebook.rows, ...happenings.flatMap((each) => (each.type === 'collected' ? each.rows : []))]
      const { result } = first.action
      first.action.result = resultOf(typeof result === 'string' ? result : undefined, rows, resultSchema)
    }
    return { ...commentary, first, further: further.map((each) => parseAction(each, customActions)), happenings }
  } catch (error) {
    throw new MalformedReply(messageOf(error))
  }
}

export function reportingTo(journal: Journal, signal: AbortSignal): DecideOptions {
  return {
    signal,
    onUsage: (usage) => journal.append({ type: 'usage', usage }),
    onNotice: (text) => journal.append({ type: 'notice', text }),
  }
}

/** Asks the decider for a valid decision. A reply that holds none is never run, and is asked for again a few times. */
export async function askDecider(
  decider: Decider,
  situation: Situation,
  journal: Journal,
  signal: AbortSignal,
): Promise<ValidDecision> {
  let { error } = situation
  for (let replies = 1; ; replies++) {
    signal.throwIfAborted()
    try {
      const decision = await decider.decide({ ...situation, error }, reportingTo(journal, signal))
      signal.throwIfAborted()
      return validate(decision, situation)
    } catch (problem) {
      if (!(problem instanceof MalformedReply) || signal.aborted) throw problem
      if (replies === MOST_REPLIES) {
        throw new WheelhouseError(
          'failed',
          `The agent gave ${MOST_REPLIES} unusable replies in a row. The last: ${problem.message}`,
        )
      }
      journal.append({
        type: 'notice',
        text: `The agent's reply was not usable, so it was asked again. ${problem.message}`,
      })
      error = [situation.error, `Your last reply was not run. ${problem.message}`].filter(Boolean).join('\n')
    }
  }
}
