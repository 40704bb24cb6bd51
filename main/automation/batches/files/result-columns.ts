/** What came of a row, as the cells that follow the file's own in an export. */

import { valueNamed } from '#main/routines/templates'
import type { BatchOptions, RowResult } from '#shared/model/batches'
import type { Write } from '#shared/model/runs/writes'
import { outcomeInWords, valuesInBrief } from '#shared/text/change-words'
import { amount, clip } from '#shared/text/format'
import { foldName } from '#shared/text/names'

const LONGEST_VALUE = 200

const RESULT_HEADINGS = ['Run status', 'Run result', 'Run problem', 'Run downloads', 'Run id', 'Run changes']

export const isResultsTable = (headings: string[]): boolean =>
  headings.includes('Run status') && headings.includes('Run id')

function changeInWords(write: Write): string {
  // The file is a record of what was sent, and not only of what was typed.
  const values = valuesInBrief(
    write.values.map((each) => ({ ...each, value: clip(each.value, LONGEST_VALUE), added: undefined })),
  )
  return `${outcomeInWords(write)}: ${write.sentence}${values && ` (${values})`}`
}

function resultCells(row: RowResult, { rehearse }: BatchOptions): string[] {
  const { status, verified, skips, reason, result, downloads, runId, writes, doneBefore } = row
  const hasSucceeded = status === 'succeeded'
  const problems = [
    reason,
    hasSucceeded && !verified && !rehearse && 'Unconfirmed: it was not checked against the site.',
    skips > 0 && `${amount(skips, 'step')} skipped.`,
  ]
  return [
    doneBefore ? 'done before' : hasSucceeded && rehearse ? 'rehearsed' : status,
    result ?? '',
    problems.filter(Boolean).join(' '),
    downloads.join('\n'),
    runId ?? '',
    writes.map(changeInWords).join('\n'),
  ]
}

/** Each value that some row has read gets a column, under a heading that the file's own columns do not have. */
function readColumns(results: RowResult[], ownHeadings: string[]): { name: string; heading: string }[] {
  const names = new Map(results.flatMap(({ read = {} }) => Object.keys(read)).map((name) => [foldName(name), name]))
  const taken = new Set(ownHeadings.map(foldName))
  return Array.from(names, ([folded, name]) => ({ name, heading: taken.has(folded) ? `${name} (read)` : name }))
}

/** A file that is itself an export gets new results in place of its old ones. */
export function resultsTable(
  headings: string[],
  lines: { cells: string[]; result: RowResult }[],
  options: BatchOptions,
): string[][] {
  const isExport = isResultsTable(headings)
  const firstResult = isExport ? headings.indexOf('Run status') : headings.length
  const read = readColumns(
    lines.map(({ result }) => result),
    headings.slice(0, firstResult),
  )
  const added = [...RESULT_HEADINGS, ...read.map(({ heading }) => heading)]
  const own = (cells: string[]): string[] =>
    cells.filter((_, column) => !isExport || !added.includes(headings[column] ?? ''))
  const rows = lines.map(({ cells, result }) => [
    ...own(cells),
    ...resultCells(result, options),
    ...read.map(({ name }) => valueNamed(result.read ?? {}, name) ?? ''),
  ])
  return [[...own(headings), ...added], ...rows]
}
