import type { Procedure } from '#shared/model/routines'
import type { Step } from '#shared/model/steps'
import { withBracesPlain } from '#shared/text/templates'
import { everyText, rewriteStep } from '../rewrite.ts'

const ESCAPING = { ...everyText(withBracesPlain), file: undefined }

/** For a step that was just done: a `{{name}}` that was typed or shown is plain text, as in a wiki or a mail template. */
export function stepWithPlainBraces(step: Step): Step {
  return step.kind === 'sign_in' ? step : rewriteStep(step, ESCAPING)
}

export function withPlainBraces(procedure: Procedure): Procedure {
  return { ...procedure, steps: procedure.steps.map(stepWithPlainBraces) }
}
