import type { Procedure } from '#shared/routines'
import { everyText, rewriteStep } from './rewrite.ts'
import { replaceTemplates } from './templates.ts'

/** For steps that were just done: a `{{name}}` that was typed or shown is plain text, as in a wiki or a mail template. */
export function withPlainBraces(procedure: Procedure): Procedure {
  const rewriter = { ...everyText((text) => replaceTemplates(text, (each) => `{{${each.text}`)), file: undefined }
  const steps = procedure.steps.map((step) => (step.kind === 'sign_in' ? step : rewriteStep(step, rewriter)))
  return { ...procedure, steps }
}
