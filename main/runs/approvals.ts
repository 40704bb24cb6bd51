import { randomUUID } from 'node:crypto'
import type { Plan } from '#main/actions/perform'
import type { Choice } from '#main/actions/pilot'
import { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Question } from '#main/policy/policy'
import type { Box } from '#shared/geometry'
import type { RunState } from '#shared/runs'

/** A question that was put to the operator, and all that their answer rests on. */
export interface Approval {
  choice: Choice
  question: Question
  grounds: Grounds
  /** The details that have proved to change by themselves, as a page's own clocks and tokens do. */
  restless: string[]
  answer?: { approved: boolean; note: string | undefined }
}

interface Grounds {
  /** What the operator was shown, apart from the digits in the page's own text. */
  gist: string
  details: Record<string, unknown>
}

function groundsOf({ sentence, consequence, element, stakes: { activates, opens } }: Plan, turn: Turn): Grounds {
  const values = activates?.values ?? []
  const words = values.map(({ label, value, isProse }) => [label, isProse ? value.replace(/\d+/g, '0') : value])
  return {
    gist: JSON.stringify([sentence, consequence, opens, activates?.control, activates?.leadsTo, words]),
    details: { ...activates?.unseen, digits: JSON.stringify(values), url: turn.tab.url, ref: element?.ref },
  }
}

const changedDetails = ({ details: before }: Grounds, { details: now }: Grounds): string[] =>
  Object.keys({ ...before, ...now }).filter((detail) => before[detail] !== now[detail])

/** Whether this is still the very action that the operator was asked about. */
export function stillHolds({ grounds, restless }: Approval, plan: Plan, turn: Turn): boolean {
  const now = groundsOf(plan, turn)
  return grounds.gist === now.gist && changedDetails(grounds, now).every((detail) => restless.includes(detail))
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
  const { reason, button, scriptsFor } = question
  const grounds = groundsOf(plan, turn)
  const restless =
    lapsed?.grounds.gist === grounds.gist ? [...lapsed.restless, ...changedDetails(lapsed.grounds, grounds)] : []
  return {
    approval: { choice, question, grounds, restless },
    state: {
      phase: 'needs_approval',
      id: randomUUID(),
      step,
      action: plan.action,
      sentence: plan.sentence,
      reason,
      box: await bringIntoView(turn, plan),
      values: plan.stakes.activates?.values ?? [],
      always: button
        ? { control: button.control, origin: button.origin, routine: button.routine }
        : scriptsFor
          ? { control: 'Scripts', ...scriptsFor }
          : null,
    },
  }
}
