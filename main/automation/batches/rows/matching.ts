import { valueNamed } from '#main/routines/templates'
import { keyOf } from '#main/spreadsheets/grid'
import { WheelhouseError } from '#shared/errors'
import type { BatchSource } from '#shared/model/batches'
import type { Parameter } from '#shared/model/routines'
import { findNamed } from '#shared/text/names'
import type { Column } from '../files/table.ts'

/** An input's column by its index, or else the value that it has in every row, or else why it has neither. */
export type Match = { index: number } | { value: string } | { problem: string }

const quoted = (columns: Column[]): string => columns.map(({ heading }) => `"${heading}"`).join(', ')

function columnsNamed(name: string, columns: Column[]): Column[] {
  const exact = columns.filter(({ heading }) => heading === name)
  return exact.length > 0 ? exact : columns.filter(({ written }) => keyOf(written) === keyOf(name))
}

export function checkNames(parameters: Parameter[], source: BatchSource): void {
  const unknown = Object.keys({ ...source.columns, ...source.values }).find((name) => !findNamed(parameters, name))
  const names = parameters.map(({ name }) => name).join(', ')
  if (names === '')
    throw new WheelhouseError('usage', 'This routine has no inputs, so every row would do the same. Add one first.')
  if (unknown !== undefined)
    throw new WheelhouseError('usage', `There is no input "${unknown}". The routine has ${names}.`)
}

export function matchOf(parameter: Parameter, columns: Column[], source: BatchSource): Match {
  const { name } = parameter
  const choices = Object.entries(source.columns).map(([key, heading]) => ({ name: key, heading }))
  const chosen = findNamed(choices, name)?.heading
  const given = valueNamed(source.values, name)
  const wanted = chosen === undefined && given === undefined ? name : chosen
  // What the spreadsheet does not show is taken only when it is chosen.
  const offered = chosen === undefined ? columns.filter(({ isHidden }) => !isHidden) : columns
  const found = typeof wanted === 'string' ? columnsNamed(wanted, offered) : []

  const [column, another] = found
  if (another) return { problem: `Several columns could be "${name}": ${quoted(found)}. Choose one.` }
  if (column) return { index: columns.indexOf(column) }
  if (typeof chosen === 'string') return { problem: `There is no column "${chosen}". The file has ${quoted(columns)}.` }
  const [hidden] = typeof wanted === 'string' ? columnsNamed(wanted, columns) : []
  if (hidden) return { problem: `The column "${hidden.heading}" is hidden. Choose it for "${name}" if it is meant.` }
  // A default is most often the value of the run that the routine was saved from, so it stands in only when asked to.
  const value = given ?? (chosen === null || parameter.default === '' ? parameter.default : null)
  if (value !== null) return { value }
  if (chosen === null) return { problem: `Give the value of "${name}".` }
  return { problem: `No column matches the input "${name}". The file has ${quoted(columns)}.` }
}
