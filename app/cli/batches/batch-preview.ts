import { WheelhouseError } from '#shared/errors'
import {
  type BatchPreview,
  earlierInWords,
  type EarlierRow,
  ENCODINGS,
  isSettled,
  type PlannedRow,
  type RowChoices,
  UNKNOWN_ENCODING,
} from '#shared/model/batches'
import { rowsInWords } from '#shared/text/format'
import { columns, oneLine } from '../terminal/terminal.ts'
import type { BatchFlags } from './batch-source.ts'

const MOST_ROWS_LISTED = 10

/** How the file is read, and where each input gets its values from. */
export function describeMatch({ sheet, sheets, text, columns: headings, notes, damage, rows }: BatchPreview): string {
  const sources = Object.entries(headings).map(([name, heading]) =>
    heading === null
      ? `${name} is "${rows[0]?.values[name] ?? ''}" in every row.`
      : `${name} comes from the column "${heading}".`,
  )
  const { sample } = text?.choices.find(({ encoding }) => encoding === text.encoding) ?? {}
  return [
    ...(sheets.length > 1 ? [`The sheet is "${sheet}". --sheet chooses another.`] : []),
    ...(text ? [`The text is read as ${ENCODINGS[text.encoding]}: ${sample}. --encoding chooses another way.`] : []),
    ...sources,
    ...notes,
    ...damage,
  ]
    .map(oneLine)
    .join('\n')
}

const isAgain = ({ number }: PlannedRow, { restart, again }: BatchFlags): boolean =>
  restart ?? again?.includes(number) ?? false
const isUnticked = ({ number }: PlannedRow, { skipRows }: BatchFlags): boolean => skipRows?.includes(number) ?? false
const isFinished = (row: PlannedRow, flags: BatchFlags): boolean =>
  row.earlier?.state === 'done' && !isAgain(row, flags)

export function choicesOf({ rows }: BatchPreview, flags: BatchFlags): RowChoices {
  // A range may take in rows that are empty or hidden.
  const among = (numbers: number[] = []): number[] =>
    rows.map(({ number }) => number).filter((number) => numbers.includes(number))
  return {
    skipsProblems: flags.skipProblems ?? false,
    leftOut: among(flags.skipRows),
    again: flags.restart ? 'all' : among(flags.again),
  }
}

/** Which rows are left out since they are done, and when that was. */
export function describeEarlier({ rows }: BatchPreview, flags: BatchFlags): string[] {
  const byBatch = new Map<string, { earlier: EarlierRow; rows: PlannedRow[] }>()
  for (const row of rows) {
    if (!row.earlier || !isFinished(row, flags)) continue
    const key = [row.earlier.batchId, row.earlier.fileName, row.earlier.isCorrected].join()
    const group = byBatch.get(key) ?? { earlier: row.earlier, rows: [] }
    group.rows.push(row)
    byBatch.set(key, group)
  }
  const lines = [...byBatch.values()].map((group) =>
    oneLine(`Left out: ${rowsInWords(group.rows)}. ${earlierInWords(group.earlier)}`),
  )
  return lines.length > 0 ? [...lines, 'To do them again, add --restart, or --again with their numbers.'] : []
}

function noteOn(row: PlannedRow, flags: BatchFlags): string {
  const { problems, earlier, earlierWrites } = row
  if (isUnticked(row, flags)) return 'Left out.'
  if (problems.length > 0 && !isFinished(row, flags)) return problems.join(' ')
  const fate = isSettled(earlier) && (isAgain(row, flags) ? 'It runs again.' : 'Left out.')
  const sent = earlierWrites.length > 0 && 'It may have changed something, and asks before it does so again.'
  return [earlier && earlierInWords(earlier), fate, sent].filter(Boolean).join(' ')
}

export function describeRows({ columns: headings, rows }: BatchPreview, flags: BatchFlags): string {
  const names = Object.keys(headings)
  const lines = rows.map((row) => [
    String(row.number),
    ...names.map((name) => row.values[name] ?? ''),
    noteOn(row, flags),
  ])
  return columns([['Row', ...names, ''], ...lines])
}

function refuse(...lines: string[]): never {
  throw new WheelhouseError('usage', lines.map(oneLine).join('\n'))
}

/** Refuses a batch that is not ready, and names the flag that solves the problem. */
export function checkPreview(
  { problems, text, dateQuestions, columns: headings, damage, rows }: BatchPreview,
  flags: BatchFlags,
): void {
  if (text?.isGuess) {
    const choices = text.choices.map(({ encoding, sample }) => [
      `  --encoding ${encoding}`,
      ENCODINGS[encoding],
      sample,
    ])
    throw new WheelhouseError('usage', `${UNKNOWN_ENCODING}\n${columns(choices)}`)
  }
  if (problems.length > 0) {
    const isUnmatched = Object.values(headings).includes(null)
    refuse(
      ...problems,
      ...(isUnmatched
        ? ['Match a column with --column INPUT=HEADING, or give one value with --param INPUT=VALUE.']
        : []),
    )
  }
  const [question] = dateQuestions
  if (question)
    refuse(
      `The dates in the column "${question.column}" are ambiguous, such as ${question.text} in row ${question.row}.`,
      'Add --date-order dmy if the day comes first, or --date-order mdy if the month does.',
    )
  for (const [flag, numbers] of [
    ['--skip-rows', flags.skipRows],
    ['--again', flags.again],
  ] as const)
    if (numbers && !rows.some(({ number }) => numbers.includes(number))) refuse(`${flag}: The file has no such row.`)
  const ticked = rows.filter((row) => !isUnticked(row, flags))
  const doubtful = ticked.filter((row) => row.earlier?.state === 'unknown' && !isAgain(row, flags))
  if (doubtful.length > 0 && !flags.skipProblems)
    refuse(
      `Nothing has run, because it is not known whether an earlier batch has done ${rowsInWords(doubtful)}.`,
      ...damage,
      'Look on the site. Then name those that are not done with --again, and add --skip-problems to leave out the others.',
    )
  const faulty = ticked.filter((row) => row.problems.length > 0 && !isFinished(row, flags))
  const canSkip = faulty.length < ticked.length
  if (faulty.length === 0 || (flags.skipProblems && canSkip)) return
  refuse(
    `Nothing has run, because ${faulty.length === 1 ? 'a row has a problem' : `${faulty.length} rows have problems`}.`,
    ...faulty.slice(0, MOST_ROWS_LISTED).map((row) => `Row ${row.number}: ${row.problems.join(' ')}`),
    ...(faulty.length > MOST_ROWS_LISTED ? ['--preview shows them all.'] : []),
    ...(canSkip ? ['Mend the file, or add --skip-problems to run the other rows.'] : []),
    ...(!flags.allowEmpty && faulty.some((row) => row.hasEmptyCell)
      ? ['If a cell is meant to be empty, add --allow-empty.']
      : []),
  )
}
