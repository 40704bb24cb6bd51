import { parseAction } from '#main/actions/parse'
import type { Choice } from '#main/actions/pilot'
import { type Decider, type Decision, MalformedReply, type Situation } from '#main/agent/decider'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Journal } from './journal.ts'

const MOST_REPLIES = 3

function validate({ action, ...commentary }: Decision, { customActions }: Situation): Choice {
  try {
    return { ...commentary, parsed: parseAction(action, customActions) }
  } catch (error) {
    throw new MalformedReply(messageOf(error))
  }
}

/** Asks the decider for one valid action. A reply that holds none is never run, and is asked for again a few times. */
export async function consult(
  decider: Decider,
  situation: Situation,
  journal: Journal,
  signal: AbortSignal,
): Promise<Choice> {
  let { error } = situation
  for (let replies = 1; ; replies++) {
    signal.throwIfAborted()
    try {
      const decision = await decider.decide(
        { ...situation, error },
        {
          signal,
          onUsage: (usage) => journal.append({ type: 'usage', usage }),
          onNotice: (text) => journal.append({ type: 'notice', text }),
        },
      )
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
