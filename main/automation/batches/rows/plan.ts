import { resolve } from 'node:path'
import { readValue } from '#main/routines/inputs/values'
import { type Cell, cellOf, type GridRow } from '#main/spreadsheets/grid'
import type { Clock } from '#main/values/dates'
import { WheelhouseError } from '#shared/errors'
import {
  type BatchPreview,
  type BatchSource,
  type DateQuestion,
  type PlannedRow,
  UNKNOWN_ENCODING,
} from '#shared/model/batches'
import { type Parameter, ParameterValues } from '#shared/model/routines'
import { isAmbiguous, pinDay, pinNumber, provenDecimalSign, provenOrder } from '../files/column-formats.ts'
import { notesOn, readTable, type Table } from '../files/table.ts'
import { checkNames, matchOf } from './matching.ts'

/** One input's value in a row. */
interface Value {
  text: string
  problem?: string
  isEmptyCell?: true
}

/** Where one input gets its values from. */
interface ValueSource {
  name: string
  heading: string | null
  problem?: string
  question?: DateQuestion
  valueIn(row: GridRow): Value
}

export interface Plan {
  table: Table
  preview: BatchPreview
}

/** A number becomes what will be typed. A date stays a day, whatever the site's format. */
function checked(parameter: Parameter, text: string, clock: Clock): Value {
  if (!ParameterValues.valueType.safeParse(text).success) return { text, problem: 'It is too long.' }
  const reading = readValue(parameter, text, clock)
  if ('problem' in reading) return { text, problem: reading.problem }
  return { text: parameter.type === 'number' ? reading.value : text }
}

function fromValue(parameter: Parameter, value: string, clock: Clock): ValueSource {
  const { name, type } = parameter
  const { text, problem } = checked(parameter, type === 'date' ? pinDay(value, undefined, clock).text : value, clock)
  return { name, heading: null, problem: problem && `${name}: ${problem}`, valueIn: () => ({ text }) }
}

type Columns = Pick<Table, 'columns' | 'rows'>
type Reading = Pick<BatchSource, 'dateOrders' | 'allowsEmpty' | 'folder'>

function fromColumn(parameter: Parameter, index: number, table: Columns, source: Reading, clock: Clock): ValueSource {
  const { name, type } = parameter
  const heading = table.columns[index]?.heading ?? name
  const cellIn = (row: GridRow): Cell => row.cells[index] ?? cellOf('')
  const dateRows = type === 'date' ? table.rows : []
  const order =
    source.dateOrders[name] ??
    provenOrder(
      dateRows.map((row) => cellIn(row).text),
      clock,
    )
  const doubtful = order ? undefined : dateRows.find((row) => isAmbiguous(cellIn(row).text, clock))
  const decimal = type === 'number' ? provenDecimalSign(table.rows.map(cellIn)) : undefined

  function valueIn(row: GridRow): Value {
    const cell = cellIn(row)
    if (cell.problem) return { text: cell.text, problem: `${heading} ${cell.problem}.` }
    // The default never stands in: it is most often the value of the run that the routine was saved from.
    if (cell.text === '') {
      if (type !== 'text') return { text: '', problem: `${heading} is empty.` }
      if (parameter.default === '') return { text: '' }
      return { text: '', problem: source.allowsEmpty ? undefined : `${heading} is empty.`, isEmptyCell: true }
    }
    // Where its neighbours have them too, the spaces are only the file's layout.
    if (parameter.secret && cell.wasPadded && row.cells.filter(({ wasPadded }) => wasPadded).length === 1)
      return {
        text: cell.text,
        problem: `${heading} begins or ends with a space. Remove it, or correct the row if it is meant.`,
      }
    const pinned: Cell =
      type === 'date' ? pinDay(cell.text, order, clock) : type === 'number' ? { text: pinNumber(cell, decimal) } : cell
    if (pinned.problem) return { text: cell.text, problem: `${heading}: "${cell.text}" ${pinned.problem}.` }
    // A site would not find a name whose accents stand apart from their letters. A path must stay as it is.
    const written = type === 'file' ? pinned.text : pinned.text.normalize()
    const whole = type === 'file' && source.folder ? resolve(source.folder, written) : written
    const { text, problem } = checked(parameter, whole, clock)
    return { text, problem: problem && `${heading}: ${problem}` }
  }

  const question = doubtful && { parameter: name, column: heading, row: doubtful.number, text: cellIn(doubtful).text }
  return { name, heading, question, valueIn }
}

function planRow(row: GridRow, sources: ValueSource[], table: Table): PlannedRow {
  const values = sources.map((source) => ({ name: source.name, ...source.valueIn(row) }))
  const problems = values.flatMap(({ problem }) => problem ?? [])
  // In a CSV file, that is what a delimiter inside a value does to its row.
  if (table.sheet === null && row.cells.length > table.columns.length)
    problems.unshift('It has more cells than the header, so its values may be in the wrong columns.')
  const headings = sources.flatMap(({ name, heading }) => (heading === null ? [] : [{ name, heading }]))
  const texts = Object.fromEntries(values.map(({ name, text }) => [name, text]))
  if (headings.length > 0 && headings.every(({ name, heading }) => texts[name] === heading))
    problems.unshift('It repeats the header.')
  const hasEmptyCell = values.some(({ isEmptyCell }) => isEmptyCell)
  return { number: row.number, values: texts, problems, hasEmptyCell, earlier: null, earlierWrites: [] }
}

/** Reads the values of a corrected row as those of a file are read. */
export function planValues(
  parameters: Parameter[],
  given: ParameterValues,
  allowsEmpty: boolean,
  clock: Clock,
): Pick<PlannedRow, 'values' | 'problems'> {
  const row = { number: 0, cells: parameters.map(({ name }) => cellOf(given[name] ?? '')) }
  const table = { columns: parameters.map(({ name }) => ({ written: name, heading: name })), rows: [row] }
  const reading = { dateOrders: {}, allowsEmpty }
  const values = parameters.map((parameter, index) => ({
    ...parameter,
    ...fromColumn(parameter, index, table, reading, clock).valueIn(row),
  }))
  return {
    values: Object.fromEntries(values.map(({ name, text }) => [name, text])),
    problems: values.flatMap(({ problem }) => problem ?? []),
  }
}

/** What a batch of this file would do, row by row. */
export async function planBatch(parameters: Parameter[], source: BatchSource, clock: Clock): Promise<Plan> {
  checkNames(parameters, source)
  const names = [...parameters.map(({ name }) => name), ...Object.values(source.columns).flatMap((name) => name ?? [])]
  const table = await readTable(Buffer.from(source.base64, 'base64'), names, source)
  const sources = parameters.map((parameter): ValueSource => {
    const match = matchOf(parameter, table.columns, source)
    if ('index' in match) return fromColumn(parameter, match.index, table, source, clock)
    if ('value' in match) return fromValue(parameter, match.value, clock)
    return { name: parameter.name, heading: null, problem: match.problem, valueIn: () => ({ text: '' }) }
  })

  const headings = table.columns.map(({ heading }) => heading)
  const problems = sources.flatMap(({ problem }) => problem ?? [])
  if (problems.length === 0 && sources.every(({ heading }) => heading === null))
    problems.push(`No column matches an input. The file has ${headings.map((each) => `"${each}"`).join(', ')}.`)
  if (table.rows.length === 0)
    problems.push(`The file ${table.leftOut.length > 0 ? 'shows' : 'has'} no rows below its header.`)
  if (table.text?.isGuess) problems.unshift(UNKNOWN_ENCODING)
  const preview = {
    sheet: table.sheet,
    sheets: table.sheets,
    text: table.text,
    headings,
    columns: Object.fromEntries(sources.map(({ name, heading }) => [name, heading])),
    dateQuestions: sources.flatMap(({ question }) => question ?? []),
    problems,
    notes: notesOn(
      table,
      sources.map(({ heading }) => heading),
    ),
    leftOut: table.leftOut,
    damage: [],
    rows: table.rows.map((row) => planRow(row, sources, table)),
  }
  return { table, preview }
}

/** Refuses a batch that must not start. */
export function checkReady({ problems, dateQuestions: [question], rows }: BatchPreview, skipsProblems: boolean): void {
  const faulty = rows.filter((row) => row.problems.length > 0)
  const [refusal] = [
    ...problems,
    ...(question ? [`Say whether the dates in "${question.column}" have the day first, or the month.`] : []),
    ...(skipsProblems && faulty.length < rows.length ? [] : faulty).map(
      (row) => `Row ${row.number}: ${row.problems.join(' ')}`,
    ),
  ]
  if (refusal) throw new WheelhouseError('usage', refusal)
}
