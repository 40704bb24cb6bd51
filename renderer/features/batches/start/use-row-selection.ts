import { useState } from 'react'
import { isSettled, type PlannedRow, type RowChoices } from '#shared/model/batches'

export interface RowSelection {
  canTick: (row: PlannedRow) => boolean
  isTicked: (row: PlannedRow) => boolean
  tick: (rows: PlannedRow[], isTicked: boolean) => void
  choices: RowChoices
}

const canTick = ({ problems, earlier }: PlannedRow): boolean => problems.length === 0 && earlier?.state !== 'running'

/** Which rows of a file are to run. Until you choose, those that are not done. */
export function useRowSelection(rows: PlannedRow[], sheet: string | null): RowSelection {
  const [chosen, choose] = useState(new Map<string, boolean>())
  // A choice is for that sheet's row, and lapses if another way of reading it makes it a row that is done.
  const keyOf = ({ number, earlier }: PlannedRow): string => JSON.stringify([sheet, number, isSettled(earlier)])
  const isTicked = (row: PlannedRow): boolean => canTick(row) && (chosen.get(keyOf(row)) ?? !isSettled(row.earlier))
  const numbersOf = (isWanted: (row: PlannedRow) => boolean): number[] =>
    rows.filter((row) => canTick(row) && isWanted(row)).map(({ number }) => number)
  return {
    canTick,
    isTicked,
    tick: (some, to) => choose(new Map([...chosen, ...some.map((row) => [keyOf(row), to] as const)])),
    choices: {
      skipsProblems: true,
      leftOut: numbersOf((row) => !isTicked(row) && !isSettled(row.earlier)),
      again: numbersOf((row) => isTicked(row) && isSettled(row.earlier)),
    },
  }
}
