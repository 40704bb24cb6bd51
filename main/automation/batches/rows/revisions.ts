/** Changes to the rows of a batch that has begun. */

import { valueNamed } from '#main/routines/templates'
import { keyOf } from '#main/spreadsheets/grid'
import { refuse } from '#shared/errors'
import { type Renames, renamed } from '#shared/model/dependents'
import type { Parameter, ParameterValues, Routine } from '#shared/model/routines'
import { mergedTries } from '#shared/model/runs/tries'
import { findNamed } from '#shared/text/names'
import type { Batch } from '../batch.ts'
import type { Row } from '../rows-file.ts'
import { planValues } from './plan.ts'
import { recognise } from './recognition.ts'
import type { KnownRow, RowHistory } from './row-history.ts'
import { identityOf } from './row-identity.ts'
import { earlierWritesOf } from './row-result.ts'
import { withoutSealed } from './secret-columns.ts'

interface Correction {
  number: number
  values: ParameterValues
  parameters: Parameter[]
}

/**
 * Writes corrected values into the cells, so that exported results show what ran and are recognised when used as a
 * file.
 */
function correctedCells({ headings, record }: Batch, { cells }: Row, values: ParameterValues): string[] {
  const headingOf = (name: string): string | undefined =>
    record.reading?.columns[name] ?? headings.find((heading) => keyOf(heading) === keyOf(name))
  const byHeading = new Map(Object.entries(values).map(([name, value]) => [headingOf(name), value]))
  return cells.map((cell, column) => byHeading.get(headings[column]) ?? cell)
}

/** The batch's rows with one corrected. `known` are the routine's rows that it may then turn out to be. */
export function withCorrection(batch: Batch, correction: Correction, known: KnownRow[], history: RowHistory): Row[] {
  const { number, parameters } = correction
  const row = batch.rows.find((each) => each.number === number) ?? refuse(`This batch has no row ${number}.`)
  const { status, doneBefore } = batch.resultOf(row)
  if (status === 'succeeded' || doneBefore) refuse(`Row ${number} is done.`)
  if (status === 'interrupted') refuse(`Row ${number} was cut off, and goes on in its own run. Resume it.`)
  if (history.standing(row.mark.id)?.state === 'running') refuse(`Row ${number} is running.`)
  if (history.isInDoubt(row.mark.id))
    refuse(`Row ${number} may have been done. Choose its file again to run it anyway.`)
  const changes = Object.entries(correction.values).map(([name, value]) => {
    const names = parameters.map((each) => each.name).join(', ')
    return [
      findNamed(parameters, name)?.name ?? refuse(`There is no input "${name}". The routine has ${names}.`),
      value,
    ] as const
  })

  const { reading, options } = batch.record
  const allowsEmpty =
    reading?.allowsEmpty === true || (row.problems.length === 0 && changes.every(([, value]) => value.trim() !== ''))
  const given = { ...row.values, ...Object.fromEntries(changes) }
  const { values, problems } = planValues(parameters, given, allowsEmpty, {
    now: new Date(),
    timeZone: options.timeZone,
  })
  if (problems.length > 0) refuse(problems.join(' '))
  const changed = Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== row.values[name]))
  const mended = {
    ...row,
    values,
    problems,
    cells: correctedCells(batch, row, withoutSealed(changed)),
    leftOut: undefined,
  }
  if (Object.keys(changed).length === 0) return batch.rows.map((each) => (each === row ? mended : each))

  // A mended file may have brought this very row to another batch.
  const identity = identityOf(values)
  const ownIds = new Set(batch.rows.map(({ mark }) => mark.id))
  const [twin] = recognise(
    [{ number, identity }],
    known.filter(({ mark }) => !ownIds.has(mark.id)),
    history,
  )
  const { id = row.mark.id, inheritedWrites = [] } = twin ?? {}
  const corrected = {
    ...mended,
    mark: { ...row.mark, id, identity, former: [...row.mark.former, row.mark.identity] },
    inheritedWrites: mergedTries([earlierWritesOf(row, history), inheritedWrites]),
  }
  return batch.rows.map((each) => (each === row ? corrected : each))
}

/** The rows with their values under the names that this version of the routine has for them. */
export function forVersion(rows: Row[], { version, procedure }: Routine, renames: Renames): Row[] {
  return rows.map((row) => {
    const given = renamed(row.values, renames)
    const values = procedure.parameters.map(({ name }) => {
      const remedy = 'Choose the file again: the rows that are done are left out.'
      const value =
        valueNamed(given, name) ??
        refuse(`Version ${version} has an input "${name}" that this batch has no values for. ${remedy}`)
      return [name, value] as const
    })
    return { ...row, values: Object.fromEntries(values) }
  })
}
