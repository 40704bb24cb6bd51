import { isStandIn } from '#main/browser/in-page/match/wording'
import type { Move } from '#shared/model/recordings'
import { ExtractStep } from '#shared/model/steps/extract'

/** The step, knowing whether its value was there when it was taught. */
export function withTaughtValue(step: ExtractStep, read: unknown): ExtractStep {
  if (step.target?.role !== 'value' || typeof read !== 'string') return step
  return { mayBeEmpty: isStandIn(read) || !/[\p{L}\p{N}]/u.test(read), ...step }
}

/** Undefined unless the move read a value or a list. Its `to` is what leads to more rows. */
export function readStepOf({ action, target, to, read }: Move, id: string): ExtractStep | undefined {
  if (action.type !== 'extract') return undefined
  return withTaughtValue(ExtractStep.parse({ ...action, kind: 'extract', id, target, next: to }), read)
}

/** A text that is still to be used keeps its name to itself, though the agent gave a later one the same. */
export function withOwnNames(moves: Move[]): Move[] {
  return moves.map((move, index) => {
    const { action, read } = move
    const again = moves.findIndex(
      (later, at) => at > index && later.read !== undefined && later.action.as === action.as,
    )
    if (typeof read !== 'string' || again < 0 || moves[again]?.read === read) return move
    const text = JSON.stringify(read).slice(1, -1)
    const isUsedLater = moves.slice(again + 1).some((later) => JSON.stringify(later.action).includes(text))
    return isUsedLater ? { ...move, action: { ...action, as: `${String(action.as).slice(0, 58)}_${index + 1}` } } : move
  })
}
