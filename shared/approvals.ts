import { z } from 'zod'

export const ApprovalMode = z.enum(['ask', 'step', 'all'])
export type ApprovalMode = z.infer<typeof ApprovalMode>

/** One thing that an action is about to send or act on, as the operator would read it off the page. */
export const SentValue = z.object({
  label: z.string(),
  value: z.string(),
  /** It is the page's own text, such as a row, and may hold a clock. */
  isProse: z.literal(true).optional(),
})
export type SentValue = z.infer<typeof SentValue>

/** The operator's "always for this button on this site". */
export const StandingApproval = z.object({
  id: z.uuid(),
  origin: z.string(),
  /** The words on the button. */
  control: z.string(),
  /** Why it was asked about. A button of the same name that has another consequence still asks. */
  reason: z.string(),
  /** It holds for this step of this version of a routine, and for nothing else. */
  routine: z.object({ id: z.uuid(), name: z.string(), version: z.int(), stepId: z.string() }).optional(),
  createdAt: z.iso.datetime(),
})
export type StandingApproval = z.infer<typeof StandingApproval>
