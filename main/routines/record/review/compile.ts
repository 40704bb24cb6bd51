import { WheelhouseError } from '#shared/errors'
import type { Draft } from '#shared/model/drafts'
import { MAX_STEPS } from '#shared/model/steps'
import { madeAs } from '../../accounts.ts'
import { stepsOfRecorded, withFileParameters } from '../distil.ts'
import { withPlainBraces } from '../plain-braces.ts'
import type { StoredRecording } from '../recordings/recording-file.ts'

/** The draft that the moves give with no model. */
export function compile({ url, intent, account, moves, leftOut, draft }: StoredRecording): Draft {
  const steps = stepsOfRecorded(moves.filter(({ id }) => !leftOut.includes(id)))
  if (steps.length === 0) throw new WheelhouseError('usage', 'No move of this recording is left to make a step of.')
  if (steps.length > MAX_STEPS) {
    const excess = `This recording comes to ${steps.length} steps, and a routine may have ${MAX_STEPS}.`
    throw new WheelhouseError('usage', `${excess} Leave some moves out.`)
  }
  return {
    name: draft?.name ?? '',
    procedure: madeAs(account, withPlainBraces(withFileParameters({ url, intent, parameters: [], steps }))),
    meantRows: [],
    modelQuestions: [],
  }
}
