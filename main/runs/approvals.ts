import { randomUUID } from 'node:crypto'
import type { Plan } from '#main/actions/perform'
import { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Question } from '#main/policy/policy'
import type { Box } from '#shared/geometry'
import type { RunState } from '#shared/runs'
import type { Choice } from './consultation.ts'

/** A question that was put to the operator, and all that their answer rests on. */
export interface Approval {
  choice: Choice
  question: Question
  shown: string
  /** Null once it has proved to change by itself, as a page's own counters and tokens do. */
  unseen: string | null
  answer?: { approved: boolean; note: string | undefined }
}

function shownOf({ sentence, consequence, stakes: { activates, opens } }: Plan): string {
  return JSON.stringify([sentence, consequence, opens, activates?.control, activates?.leadsTo, activates?.values])
}

function unseenOf({ element, stakes }: Plan, turn: Turn): string {
  return JSON.stringify([turn.tab.url, element?.ref, stakes.activates?.unseen])
}

/** Whether this is still the very action that the operator was asked about. */
export function stillHolds({ shown, unseen }: Approval, plan: Plan, turn: Turn): boolean {
  return shown === shownOf(plan) && (unseen === null || unseen === unseenOf(plan, turn))
}

/** The operator must be able to see what they are asked about. */
async function bringIntoView(turn: Turn, { element, box }: Plan): Promise<Box | null> {
  if (!element || !box || element.point) return box
  try {
    await element.aim()
    return await (await PageElement.at(turn, element)).box()
  } catch (error) {
    if (error instanceof ActionError) return box
    throw error
  }
}

/** `lapsed` is the approval that this one replaces. */
export async function askApproval(
  turn: Turn,
  asked: { step: number; choice: Choice; plan: Plan; question: Question; lapsed: Approval | undefined },
): Promise<{ approval: Approval; state: RunState }> {
  const { step, choice, plan, question, lapsed } = asked
  const { reason, button } = question
  const shown = shownOf(plan)
  return {
    approval: { choice, question, shown, unseen: lapsed?.shown === shown ? null : unseenOf(plan, turn) },
    state: {
      phase: 'needs_approval',
      id: randomUUID(),
      step,
      action: plan.action,
      sentence: plan.sentence,
      reason,
      box: await bringIntoView(turn, plan),
      values: plan.stakes.activates?.values ?? [],
      always: button ? { control: button.control, origin: button.origin } : null,
    },
  }
}
