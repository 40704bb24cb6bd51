import type { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import type { Turn } from '#main/browser/turn'
import type { Policy, Stakes } from '#main/policy/policy'
import type { Reformat } from '#shared/text/alterations'
import type { Typed } from './fields/typed-value.ts'

/** What came of an action. A plain string is a report and nothing more. */
export interface Effect {
  /** What the action read back. The step adds what changed on the screen. */
  report?: string
  /** Goes into the next observation. */
  lookup?: string
  /** Text that it put into a field. The step checks it, and keeps only the reformats. */
  typed?: Typed
  /** What that field made of the text, and what a field that was filled earlier did as this action left it. */
  reformats?: Reformat[]
  reformatsOnLeaving?: Reformat[]
  /** The next decision gets a picture. */
  showPicture?: true
  /** Things were as the action wanted them, so it did nothing, and the page has nothing to send. */
  wasSoAlready?: true
  /** The agent's part is over, for now or for good. */
  handover?:
    { to: 'person'; reason: string } | { to: 'success'; result: string | null } | { to: 'failure'; reason: string }
}

/** `focus`: without a target, the action is aimed at the focused element. */
type Aiming = 'required' | 'optional' | 'focus' | 'none'
type TargetOf<Aim extends Aiming> = Aim extends 'required' ? PageElement : PageElement | null

/** All that there is to know about one action. Tools, approvals, the journal and the window derive from it. */
export interface ActionDefinition<Fields extends z.ZodObject = z.ZodObject, Aim extends Aiming = Aiming> {
  type: string
  aliases?: string[]
  /** For the decider. */
  description: string
  fields: Fields
  target: Aim
  /** `nothing`: it only looks or waits. `view`: it moves about without entering anything. */
  changes: 'nothing' | 'view' | 'page'
  /** Whether it can be done while a dialog stops the page. */
  despiteDialog?: true
  /** For the operator: `Click the button "Sign in"`. */
  sentence(action: z.output<Fields>, target: TargetOf<Aim>): string
  /** What the policy must know about it. */
  stakes?(action: z.output<Fields>, target: TargetOf<Aim>, turn: Turn): Stakes | Promise<Stakes>
  /** Throws an `ActionError` when it cannot take effect. One that is made of other actions has `policy` check each. */
  perform(turn: Turn, action: z.output<Fields>, target: TargetOf<Aim>, policy: Policy): Promise<Effect | string | void>
}

export function defineAction<Fields extends z.ZodObject, Aim extends Aiming>(
  definition: ActionDefinition<Fields, Aim>,
): ActionDefinition {
  return definition as ActionDefinition
}
