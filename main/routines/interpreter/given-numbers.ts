import { locate } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { type Action, Target } from '#shared/model/actions'
import type { ActionStep, Parameter } from '#shared/model/routines'
import { findNamed } from '#shared/text/names'
import { readNumber } from '#shared/text/numbers'
import { namesIn } from '../templates.ts'
import { Lost } from './task.ts'

/** A number field takes 1.234 for three decimals, which the value of a text parameter may never have meant. */
export async function refuseAmbiguousNumber(
  turn: Turn,
  step: ActionStep,
  action: Action,
  parameters: Parameter[],
): Promise<void> {
  if (action.type !== 'type') return
  const reading = readNumber(String(action.text))
  if ('number' in reading || !reading.isAmbiguous) return
  const isUnread = namesIn(String(step.action.text))
    .map((name) => findNamed(parameters, name))
    .some((parameter) => parameter?.type === 'text' && parameter.default !== action.text)
  const field = isUnread && (await locate(turn, Target.parse(action)))
  if (field && field.facts.role === 'spinbutton') throw new Lost(reading.problem)
}
