/** What came of a row, as the cells that follow the file's own in an export. */

import type { BatchOptions, RowResult } from '#shared/model/batches'
import type { Write } from '#shared/model/runs/writes'
import { outcomeInWords, valuesInBrief } from '#shared/text/change-words'
import { amount, clip } from '#shared/text/format'

const LONGEST_VALUE = 200

const RESULT_HEADINGS = ['Run status', 'Run result', 'Run problem', 'Run downloads', 'Run id', 'Run changes']

function changeInWords(write: Write): string {
  const values = valuesInBrief(write.values.map((each) => ({ ...each, value: clip(each.value, LONGEST_VALUE) })))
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

/** A file that is itself an export gets new results in place of its old ones. */
export function resultsTable(
  headings: string[],
  lines: { cells: string[]; result: RowResult }[],
  options: BatchOptions,
): string[][] {
  const isExport = headings.includes('Run status') && headings.includes('Run id')
  const own = (cells: string[]): string[] =>
    cells.filter((_, column) => !isExport || !RESULT_HEADINGS.includes(headings[column] ?? ''))
  const rows = lines.map(({ cells, result }) => [...own(cells), ...resultCells(result, options)])
  return [[...own(headings), ...RESULT_HEADINGS], ...rows]
}
