import { z } from 'zod'
import { type ActionDefinition, defineAction } from '#main/actions/definition'
import type { ParsedAction } from '#main/actions/parse'
import type { PageElement } from '#main/browser/element'
import { blockageInWords, Blocked, Gone } from '#main/browser/errors'
import { locate } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Target } from '#shared/model/actions'
import { type Description, labelOf } from '#shared/model/descriptions'
import { findTarget } from '../targets/find.ts'
import { longerRowHint } from '../targets/longer-row.ts'
import { fillText, type Values } from '../templates.ts'
import { Lost } from './task.ts'

/** How long a page that has settled gets to show what a step needs. */
export const PATIENCE_MS = 6000
/** The same, for what may well not come. */
export const GLANCE_MS = 1500
const LOOK_EVERY_MS = 80

/** Looks until `look` gives something or the time is up. A page that is changing under it counts as nothing yet. */
export function lookUntil<Found>(
  turn: Turn,
  patienceMs: number,
  look: () => Promise<Found | undefined | false> | Found | undefined | false,
): Promise<Found | undefined> {
  async function lookOnce(): Promise<Found | undefined | false> {
    try {
      return await look()
    } catch (error) {
      if (error instanceof Gone) return undefined
      throw error instanceof Blocked ? blockage(turn) : error
    }
  }
  return turn.keepLooking(lookOnce, { forMs: patienceMs, everyMs: LOOK_EVERY_MS })
}

function blockage({ tab }: Turn): Lost {
  const prompt = tab.prompts.current
  if (prompt?.kind === 'dialog')
    return new Lost(`A dialog is open that was not before: ${JSON.stringify(prompt.message)}.`)
  return new Lost(blockageInWords(prompt) ?? 'A dialog opened that did not before.')
}

export type Finding = { element: PageElement; target: Target } | { problem: string }

/** Waits for the one element that the description means, and for it to be enabled. */
export async function awaitTarget(
  turn: Turn,
  description: Description,
  values: Values,
  patienceMs = PATIENCE_MS,
): Promise<Finding> {
  let problem = 'The page kept changing.'
  let isMissing = false as boolean
  const found = await lookUntil(turn, patienceMs, async () => {
    const finding = await findTarget(turn, description, values)
    const element = 'target' in finding && (await locate(turn, finding.target))
    if (element && !element.facts.disabled) return { element, target: finding.target }
    isMissing = 'problem' in finding && !finding.isInDoubt
    const dialog = element && (await element.dialogInTheWay())
    const hindrance = dialog ? `It is behind ${dialog.label}` : 'It is disabled'
    problem = 'problem' in finding ? finding.problem : `${hindrance}: ${fillText(labelOf(description), values)}.`
    return undefined
  })
  if (found) return found
  const hint = isMissing && patienceMs > 0 && (await longerRowHint(turn, description, values))
  return { problem: hint ? `${problem} ${hint}` : problem }
}

/** Waits for what `find` finds, and otherwise stops the step with its problem. */
export async function awaitFound<Found extends object>(
  turn: Turn,
  find: () => Promise<Found>,
): Promise<Exclude<Found, { problem: string }>> {
  let problem = 'The page kept changing.'
  const found = await lookUntil(turn, PATIENCE_MS, async () => {
    const finding = await find()
    if (!('problem' in finding)) return finding as Exclude<Found, { problem: string }>
    problem = String(finding.problem)
    return undefined
  })
  if (!found) throw new Lost(problem)
  return found
}

/** The action of a step that only reads the page. It is a routine's own, and no decider is offered it. */
export function readingAction(
  { type, sentence, turnsPages = false }: { type: 'check' | 'extract'; sentence: string; turnsPages?: boolean },
  target: Target,
  perform: ActionDefinition['perform'],
): ParsedAction {
  const definition = defineAction({
    type,
    description: '',
    fields: z.object({}),
    target: 'optional',
    changes: turnsPages ? 'view' : 'nothing',
    category: 'reading',
    sentence: () => sentence,
    perform,
  })
  return { definition, action: { type, ...target }, target, isFlagged: false }
}
