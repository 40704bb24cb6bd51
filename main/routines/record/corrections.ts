/** What was entered and then put right counts only as it ended up, and the try that was refused does not count. */

import { isIn } from '#main/actions/traits'
import type { Move } from '#shared/model/recordings'

/** By what stays the same when the form comes back with a complaint, perhaps at another address. */
function controlOf({ target }: Move): string | undefined {
  if (!target) return undefined
  const { role, field, name, hint, testId, row, column, section, position, frames } = target
  return JSON.stringify([role, field ?? [name, hint, testId, section], row, column, position?.index, frames])
}

const fills = (move: Move): boolean =>
  !!move.target && move.action.type === 'type' && !move.action.atCaret && !move.expects.leaves

const hasEffect = ({ writes, expects: { leaves, tab, download, dialog } }: Move): boolean =>
  !!(leaves ?? tab ?? download ?? dialog ?? writes?.length)

/** It fills in the form, and does nothing with what the form holds. */
function onlyEnters(move: Move): boolean {
  const { action, target, expects } = move
  const isInField = isIn(action, 'click') && /^(textbox|searchbox|spinbutton)$/.test(target?.role ?? '')
  const enters =
    isIn(action, 'typing', 'choice', 'movement') || expects.on !== undefined || String(action.key).endsWith('Tab')
  return (enters || isInField) && !hasEffect(move)
}

/** A page that checks its form by itself sends nothing. The same button then works once a field has been changed. */
function wasRefused(moves: Move[], index: number): boolean {
  const end = moves.findIndex((each, at) => at > index && !onlyEnters(each))
  const [move, again] = [moves[index], moves[end]]
  if (!move || !again || onlyEnters(move) || hasEffect(move) || !hasEffect(again) || move.url !== again.url)
    return false
  const submits = ({ action, target }: Move): boolean => action.key === 'Enter' || target?.role === 'button'
  return (
    submits(move) && submits(again) && controlOf(move) === controlOf(again) && moves.slice(index + 1, end).some(fills)
  )
}

/** The way back from a refusal, whose move is gone. */
function returnsFromRefusal({ action, url, urlAfter }: Move, before: Move | undefined): boolean {
  return action.type === 'back' && url !== urlAfter && before?.urlAfter === urlAfter
}

/** Of the filling that this one puts right, or -1. */
function placeOfCorrected(earlier: Move[], move: Move): number {
  const at = earlier.findLastIndex((each) => fills(each) && controlOf(each) === controlOf(move))
  const between = earlier.slice(at + 1)
  // A tick or a dropdown may have turned the field to something else, such as another language, and emptied it.
  const isSameText = (move.held ?? move.edited) === earlier[at]?.action.text || between.every(fills)
  return isSameText && between.every(onlyEnters) ? at : -1
}

export function withoutCorrections(done: Move[]): Move[] {
  const moves = done.filter((move, index) => !wasRefused(done, index) && !returnsFromRefusal(move, done[index - 1]))
  const kept: Move[] = []
  for (const move of moves) {
    const at = fills(move) ? placeOfCorrected(kept, move) : -1
    const first = kept[at]
    // A replay meets the form as it first was.
    if (first) kept[at] = { ...move, target: first.target, url: first.url, edited: move.edited && first.edited }
    else kept.push(move)
  }
  return kept
}

/** Most of the text is kept, at its start and its end, and the change is not that words were put beside it. */
function isCorrection(before: string, after: string): boolean {
  if (` ${after} `.includes(` ${before} `)) return false
  const shared = (a: string[], b: string[]): number => [...a, ''].findIndex((each, index) => each !== b[index])
  const [old, now] = [Array.from(before), Array.from(after)]
  return shared(old, now) + shared(old.toReversed(), now.toReversed()) >= old.length / 2
}

/**
 * In a takeover, the person may put right a value that the routine entered. That mends this run's value, and says
 * nothing of later ones. To add words to it, on the other hand, is something to learn.
 */
export function withMendedValues<Made extends Move>(moves: Made[], values: string[]): Made[] {
  return moves.map((move) => {
    const { action, held = move.edited } = move
    if (!held || !values.includes(held) || !fills(move) || action.text === '') return move
    const text = String(action.text)
    return isCorrection(held, text) && !values.includes(text)
      ? { ...move, action: { ...action, text: held }, edited: undefined }
      : move
  })
}
