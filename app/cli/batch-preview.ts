import { type BatchPreview, ENCODINGS, UNKNOWN_ENCODING } from '#shared/batches'
import { WheelhouseError } from '#shared/errors'
import type { BatchFlags } from './batch-source.ts'
import { columns } from './columns.ts'
import { oneLine } from './terminal.ts'

const MOST_ROWS_TOLD = 10

/** How the file is read, and where each parameter gets its values from. */
export function describeMatch({ sheet, sheets, text, columns: headings, notes, rows }: BatchPreview): string {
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
  ]
    .map(oneLine)
    .join('\n')
}

export function describeRows({ columns: headings, rows }: BatchPreview): string {
  const names = Object.keys(headings)
  const lines = rows.map(({ number, values, problems }) => [
    String(number),
    ...names.map((name) => values[name] ?? ''),
    problems.join(' '),
  ])
  return columns([['Row', ...names, ''], ...lines])
}

function refuse(...lines: string[]): never {
  throw new WheelhouseError('usage', lines.map(oneLine).join('\n'))
}

/** Refuses a batch that is not ready, and names the flag that is the way out. */
export function checkPreview(
  { problems, text, dateQuestions, columns: headings, rows }: BatchPreview,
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
        ? ['Match a column with --column PARAMETER=HEADING, or give one value with --param PARAMETER=VALUE.']
        : []),
    )
  }
  const [question] = dateQuestions
  if (question)
    refuse(
      `The dates in the column "${question.column}" are ambiguous, such as ${question.text} in row ${question.row}.`,
      'Add --date-order dmy if the day comes first, or --date-order mdy if the month does.',
    )
  const faulty = rows.filter((row) => row.problems.length > 0)
  const canSkip = faulty.length < rows.length
  if (faulty.length === 0 || (flags.skipProblems && canSkip)) return
  refuse(
    `Nothing has run, because ${faulty.length === 1 ? 'a row has a problem' : `${faulty.length} rows have problems`}.`,
    ...faulty.slice(0, MOST_ROWS_TOLD).map((row) => `Row ${row.number}: ${row.problems.join(' ')}`),
    ...(faulty.length > MOST_ROWS_TOLD ? ['--preview shows them all.'] : []),
    ...(canSkip ? ['Mend the file, or add --skip-problems to run the other rows.'] : []),
    ...(!flags.allowEmpty && faulty.some((row) => row.hasEmptyCell)
      ? ['If a cell is meant to be empty, add --allow-empty.']
      : []),
  )
}
