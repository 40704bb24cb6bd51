import { newStepId, stepsOf, withFileParameters } from '#main/routines/distil'
import type { Draft } from '#shared/drafts'
import { WheelhouseError } from '#shared/errors'
import type { RecordedMove } from '#shared/recordings'
import { MAX_STEPS, type Step } from '#shared/routines'
import type { StoredRecording } from './recording-file.ts'

/** A move that cannot be replayed is not dropped, since what follows may depend on it. The person is asked to do it. */
function stepsWithPerson(moves: RecordedMove[]): Step[] {
  const at = moves.findIndex(({ warning }) => warning)
  const unfit = moves[at]
  if (!unfit) return stepsOf(moves)
  const byHand: Step = { kind: 'person', id: newStepId(), reason: `Do this yourself: ${unfit.sentence}` }
  return [...stepsOf(moves.slice(0, at)), byHand, ...stepsWithPerson(moves.slice(at + 1))]
}

/** The draft that the moves give with no model. */
export function compile({ url, intent, moves, leftOut, draft }: StoredRecording): Draft {
  const steps = stepsWithPerson(moves.filter(({ id }) => !leftOut.includes(id)))
  if (steps.length === 0) throw new WheelhouseError('usage', 'No move of this recording is left to make a step of.')
  if (steps.length > MAX_STEPS) {
    const excess = `This recording comes to ${steps.length} steps, and a routine may have ${MAX_STEPS}.`
    throw new WheelhouseError('usage', `${excess} Leave some moves out.`)
  }
  return {
    name: draft?.name ?? '',
    procedure: withFileParameters({ url, intent, parameters: [], steps }),
    meantRows: [],
    modelQuestions: [],
  }
}
