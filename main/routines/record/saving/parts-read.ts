/** An agent often reads a row, a block or a sentence, and goes on to use only a part of it. That part gets a read of its own. */

import { enteredBy } from '#main/actions/traits'
import type { Part } from '#shared/model/readings'
import type { Move } from '#shared/model/recordings'
import { partOf } from '#shared/text/parts'
import { holdsWords } from '../../inputs/occurrences.ts'
import { Evidence } from '../meaning/evidence.ts'
import { figuresIn, isDistinctive, wordsIn } from '../meaning/sources.ts'
import { isUsedBy } from './sighted-reads.ts'

const MOST_LEADING_WORDS = 2
/** In a longer text, words that were typed may well turn up by chance. */
const LONGEST_SENTENCE = 300

interface Piece {
  target: Move['target']
  text: string
  part?: Part
}

const enteredIn = (moves: Move[]): string[] => moves.flatMap(({ action }) => enteredBy(action)?.trim() || [])

/** Between the words around it, less those that are the day's own: what has a digit, and what is `known`. */
function partFor(piece: string, whole: string, known: string[]): Part | undefined {
  const isLasting = (word: string): boolean =>
    !/\d/.test(word) && !wordsIn(word).some((each) => known.flatMap(wordsIn).includes(each))
  for (let at = whole.indexOf(piece); at >= 0; at = whole.indexOf(piece, at + 1)) {
    const words = (whole.slice(0, at).match(/\S+\s*/g) ?? []).slice(-MOST_LEADING_WORDS)
    const lead = words.slice(
      words.findLastIndex((word, index) => !isLasting(word) || (index < words.length - 1 && word.includes('\n'))) + 1,
    )
    const [, line, next = ''] = /^ *(\n)|^\s*(\S*)/.exec(whole.slice(at + piece.length)) ?? []
    const before = line ?? (isLasting(next) ? next : ' ')
    const after = /^\s$/.test(before) ? lead.join('') : lead.join('').trim()
    const part: Part = {
      of: 'text',
      ...(after && { after }),
      ...(before && { before }),
      ...(/\d/.test(piece) && { hasDigits: true }),
    }
    if (partOf(whole, part) === piece) return part
  }
  return undefined
}

/** Of one row, either all cells are those of the first row, or all are found by its key, which then stays. */
function ofOneRow(used: Piece[]): Piece[] {
  if (used.some(({ target }) => target?.column && target.inFirstRow))
    return used.map((each) =>
      each.target?.column
        ? { ...each, target: { ...each.target, inFirstRow: true, row: undefined, cells: undefined } }
        : each,
    )
  return used.filter(({ text }, at) => !used.slice(at + 1).some(({ target }) => target?.row?.includes(text)))
}

function readsFor(move: Move, earlier: Move[], later: Move[], evidence: Evidence): Move[] {
  const { action, target, read, inside = [] } = move
  if (action.type !== 'extract' || action.part || typeof read !== 'string') return [move]
  const given = enteredIn(earlier)
  const isUsed = (text: string): boolean => later.some((each) => isUsedBy(each, text))
  const isNew = (text: string): boolean =>
    !evidence.wasSaid(text) && !given.includes(text) && ![...earlier, ...later].some((each) => each.read === text)
  if (isUsed(read)) return [move]

  const entered = enteredIn(later)
  const matters = (text: string, whole: string): boolean =>
    isNew(text) && isUsed(text) && (isDistinctive(text) || (entered.includes(text) && figuresIn(whole).length === 1))
  function piecesOf(value: Piece): Piece[] {
    const { text: whole } = value
    const quoted = whole.length > LONGEST_SENTENCE ? [] : entered.filter((text) => holdsWords(whole, text))
    const used = [...new Set([...quoted, ...figuresIn(whole)])].filter((text) => matters(text, whole))
    return used
      .filter((text) => !used.some((other) => other !== text && other.includes(text)))
      .flatMap((text) => {
        const part = partFor(text, whole, [...given, ...used])
        return part ? { ...value, text, part } : []
      })
  }
  const values = ofOneRow(inside.flatMap((value) => (matters(value.text, value.text) ? value : piecesOf(value))))
  const pieces = values.length > 0 ? values : piecesOf({ target, text: read })
  const reads = pieces.map((piece, index): Move => {
    const isOnly = values.length === 1
    const as = isOnly ? action.as : `${String(action.as).slice(0, 50)}_part${pieces.length > 1 ? `_${index + 1}` : ''}`
    const own = { ...action, as, ...(piece.part && { part: piece.part }) }
    return { ...move, id: `${move.id}-${index + 1}`, action: own, target: piece.target, read: piece.text }
  })
  // A row as a whole is known only by its place, which another day need not have.
  return values.length > 0 ? reads : [move, ...reads]
}

export function withPartsRead(moves: Move[], goal: string): Move[] {
  const evidence = new Evidence([], goal)
  return moves.flatMap((move, at) => readsFor(move, moves.slice(0, at), moves.slice(at + 1), evidence))
}
