import { z } from 'zod'
import { TaughtWrite } from './runs/writes.ts'

export const ApprovalMode = z.enum(['ask', 'step', 'all'])
export type ApprovalMode = z.infer<typeof ApprovalMode>

/**
 * What a yes to a write can allow beyond itself and its kind. `lookup`: this kind only looks things up. `run` and `site`:
 * ordinary changes on this site, for this run or always.
 */
export const Permit = z.enum(['lookup', 'run', 'site'])
export type Permit = z.infer<typeof Permit>

/** Something that the operator need not be asked about again. */
export const StandingApproval = z.object({
  id: z.uuid(),
  /**
   * - `button`: whatever this button does. `kind`: writes of this kind.
   * - `lookup`: this kind only looks things up. `site`: all ordinary changes on this site.
   * - `step`: what a routine's step that had no record was approved to write, which is its record from then on.
   */
  scope: z.enum(['button', 'kind', 'lookup', 'site', 'step']).default('button'),
  origin: z.string(),
  /** The words on the button, or else the step in words. */
  control: z.string(),
  /** Why it was asked about. Something of the same name or kind that has other stakes still asks. */
  reason: z.string(),
  /** The write that was approved. Present for every scope but `button` and `site`. */
  write: TaughtWrite.optional(),
  /** The approval holds for this step of this version of a routine, and for nothing else. */
  routine: z.object({ id: z.uuid(), name: z.string(), version: z.int(), stepId: z.string() }).optional(),
  createdAt: z.iso.datetime(),
})
export type StandingApproval = z.infer<typeof StandingApproval>
