import type { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import type { ValueAfterLeaving } from '#main/browser/in-page/act/leaving'
import type { Turn } from '#main/browser/turn'
import type { Policy, Stakes } from '#main/policy/policy'
import type { Action } from '#shared/model/actions'
import type { Move } from '#shared/model/recordings'
import type { Row } from '#shared/model/results'
import type { ActionStep } from '#shared/model/steps/action'
import type { Reformat } from '#shared/text/alterations'

/** Text that has gone into a field, and what the field holds for it. */
export interface Typed extends ValueAfterLeaving {
  field: PageElement
  text: string
  isSecret: boolean
}

/** What came of an action. A plain string is a report and nothing more. */
export interface Effect {
  /** What the action read back. The step adds what changed on the screen. */
  report?: string
  /** Goes into the next observation. */
  lookup?: string
  /** What it has read, by which a saved run links later steps to it. */
  read?: Move['read']
  /** Text that it put into a field. The step checks it, and keeps only the reformats. */
  typed?: Typed
  /** What that field made of the text, and what a field that was filled earlier did as this action left it. */
  reformats?: Reformat[]
  reformatsOnLeaving?: Reformat[]
  /** The rows that it adds to the run's. */
  rows?: Row[]
  /** The list may have more than those. */
  isInDoubt?: boolean
  /** What a move keeps in place of its own description of the target, and what it adds to the action. */
  described?: Pick<Move, 'target' | 'to' | 'inside'> & { fields?: object }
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

/** Code that treats several actions alike asks for their category, and not for their names. */
export type Category =
  /** Opens another page without using this one. */
  | 'navigation'
  /** Moves the view or the pointer. */
  | 'movement'
  | 'wait'
  | 'click'
  | 'typing'
  | 'choice'
  /** Keeps what the page shows, and may scroll a list and turn its pages for that. */
  | 'reading'
  /** Only tells a decider something, so a saved routine leaves it out. */
  | 'lookup'
  /** Ends the run. */
  | 'verdict'

/**
 * What a field's text is, which decides how a routine's inputs are put into it. `code` is a key or a selector.
 * A `date` is a text that gets a date as `yyyy-MM-dd`, however the input is written elsewhere.
 */
export type TextSort = 'text' | 'date' | 'address' | 'file' | 'code'

/** How a routine takes the action again. */
export interface ReplayTraits {
  /** Doing it twice does no harm, so after an interruption it is simply done again. */
  isIdempotent?: true
  /** It works on a tab whose page is missing or broken. */
  needsNoPage?: true
  /** The replay waits a while for this to hold before it acts. */
  isReady?(turn: Turn): boolean
  /** The recorded target need not be found. */
  ignoresTarget?(action: Action): boolean
  /** The recorded target is given the focus, and the action is then taken without one. */
  actsOnFocus?(action: Action): boolean
  /** It may submit a form, so the page is checked for complaints afterwards. */
  submits?(action: Action): boolean
}

/** Writes the JavaScript expressions that an exported step is made of. */
export interface PlaywrightCode {
  /** The locators of the step's target, and of where it drops. */
  target: string | undefined
  destination: string | undefined
  /** The locator of an option in the list that the target opens. */
  option(label: string): string | undefined
  /** Each of these fills in a routine's inputs. `typed` also fills in an account's secrets. */
  text(text: string): string
  typed(text: string): string
  address(address: string): string
  /** An object literal of those that are set, or nothing when none is. */
  options(given: Record<string, unknown>): string
}

/** What recording, routines and the fleet need to know. These get the action as it is stored, and not parsed. */
export interface ActionTraits {
  category?: Category
  /** It cannot be a routine's step, and a program has other ways to do the same. */
  isAgentOnly?: true
  /** The fields in which a routine may use its inputs. */
  textFields?: Record<string, TextSort>
  replay?: ReplayTraits
  /** Whether it may change something on a site, judged without the page. By default, whether it changes the page. */
  mayWrite?(action: Action): boolean
  /** The action as a routine keeps it, where that differs from how it was given. */
  recorded?(action: Action, taken: { stakes: Stakes; hadTarget: boolean }): Action
  /** What keeps it from being a routine's step, beyond what `fields` checks. */
  stepProblem?(step: ActionStep, isTemplate: (text: string) => boolean): string | undefined
  /** Its statements in a script for Playwright. Without this, the export refuses the step. */
  playwright?(step: ActionStep, code: PlaywrightCode): string[]
}

/** All that there is to know about one action. Tools, approvals, the journal and the window derive from it. */
export interface ActionDefinition<
  Fields extends z.ZodObject = z.ZodObject,
  Aim extends Aiming = Aiming,
> extends ActionTraits {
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
