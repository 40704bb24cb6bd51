import { refuse } from '#shared/errors'
import type { Draft } from '#shared/model/drafts'
import type { Procedure } from '#shared/model/routines'
import { slotOf, spliced } from '#shared/model/slots'
import { allSteps, MAX_STEPS, type Step } from '#shared/model/steps'
import { madeAs } from '../../accounts.ts'
import { withFileParameters } from '../distil.ts'
import { withDownloadLinks } from '../files.ts'
import type { StoredRecording } from '../recordings/recording-file.ts'
import { stepsShown } from '../showing/shown-steps.ts'

function stepsOfRecording({ moves, leftOut, values }: StoredRecording): Step[] {
  const { steps } = stepsShown(
    moves.filter(({ id }) => !leftOut.includes(id)),
    values,
  )
  const count = allSteps(steps).length
  if (count === 0) refuse('Nothing in this recording is left to make a step of.')
  if (count > MAX_STEPS)
    refuse(`This recording comes to ${count} steps, and a routine may have ${MAX_STEPS}. Leave some out.`)
  return withDownloadLinks(steps, moves)
}

/** Whoever types another address before doing anything else has corrected the one that they began at. */
function startAndStepsOf(recording: StoredRecording): Pick<Procedure, 'url' | 'steps'> {
  const { url, moves } = recording
  const steps = stepsOfRecording(recording)
  const [first, ...rest] = steps
  const isCorrection =
    first?.kind === 'action' &&
    first.action.type === 'navigate' &&
    !first.expects.download &&
    !first.writes?.length &&
    rest.length > 0 &&
    // A start page that led elsewhere may have signed them in on the way.
    URL.canParse(url) &&
    moves[0]?.url === new URL(url).href
  return isCorrection && typeof first.action.url === 'string' ? { url: first.action.url, steps: rest } : { url, steps }
}

/** The draft that the moves give with no model. */
export function compile(recording: StoredRecording): Draft {
  const { intent, account, draft } = recording
  return {
    name: draft?.name ?? '',
    procedure: madeAs(account, withFileParameters({ ...startAndStepsOf(recording), intent, parameters: [] })),
    meantRows: [],
    modelQuestions: [],
  }
}

/** The routine that the recording was made for, with the recording's steps. */
export function inserted(recording: StoredRecording, procedure: Procedure): Procedure {
  const { slot, replaces } = recording.insertion ?? refuse('This recording is a routine of its own.')
  const at = replaces ? slotOf(procedure.steps, replaces) : slot
  const steps = spliced(procedure.steps, at, replaces ? 1 : 0, stepsOfRecording(recording))
  return withFileParameters({ ...procedure, steps })
}
