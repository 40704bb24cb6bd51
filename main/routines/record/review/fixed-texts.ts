import { enteredBy, isIn } from '#main/actions/traits'
import type { Caution } from '#shared/commands/recordings'
import type { RecordedMove } from '#shared/model/recordings'
import type { Procedure } from '#shared/model/routines'
import { allSteps, type Step } from '#shared/model/steps'
import { fieldsOf, textOf, type Value } from '#shared/model/values'
import { quote } from '#shared/text/quote'
import { holdsWords } from '../../inputs/occurrences.ts'
import { isDistinctive } from '../meaning/sources.ts'

interface Cell {
  text: string
  origin: string
}

function cellsOf(rows: Value | undefined, originOf: (column: string) => string): Cell[] {
  return (Array.isArray(rows) ? rows : [])
    .flatMap((row) => Object.entries(fieldsOf(row) ?? {}))
    .map(([column, cell]) => ({ text: textOf(cell)?.trim() ?? '', origin: originOf(quote(column)) }))
    .filter(({ text }) => isDistinctive(text))
}

function cellsShownBy(step: Step, moves: RecordedMove[]): Cell[] {
  const mark = moves.find(({ id }) => id === step.id)?.mark
  if (mark?.kind !== 'step' || step.kind !== 'extract') return []
  const list = quote(step.as)
  return [
    ...cellsOf(
      mark.gave,
      (column) =>
        `${column} of ${list}, but the step is not tied to a row. To follow the list, put the step into a for each`,
    ),
    ...cellsOf(
      mark.unticked,
      (column) => `${column} of ${list}, which you did not tick. To follow the list, read that column too`,
    ),
  ]
}

/** A text that was copied from a list, and that nothing ties to it, is entered again as it was on the day of recording. */
export function cautionsOfFixedTexts(moves: RecordedMove[], { steps }: Procedure): Caution[] {
  let cells: Cell[] = []
  const copied = new Set<Cell>()
  for (const step of allSteps(steps)) {
    cells = [...cellsShownBy(step, moves), ...cells]
    const entered = step.kind === 'action' && !isIn(step.action, 'wait') && enteredBy(step.action)
    const cell = entered && cells.find(({ text }) => holdsWords(entered, text))
    if (cell) copied.add(cell)
  }
  return Array.from(copied, ({ text, origin }) => ({
    title: `Every run will enter ${quote(text)}`,
    text: `That text is in the column ${origin}, and insert the value.`,
  }))
}
