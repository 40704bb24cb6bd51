/** What came of a row, as the cells that follow the file's own in an export. */

import { clip } from '#main/browser/observation/text'
import { amount } from '#shared/amount'
import type { BatchOptions, RowResult } from '#shared/batches'
import { outcomeInWords, valuesInBrief } from '#shared/change-words'
import type { Write } from '#shared/writes'

const LONGEST_VALUE = 200

export const RESULT_HEADINGS = ['Run status', 'Run result', 'Run problem', 'Run downloads', 'Run id', 'Run changes']

function changeInWords(write: Write): string {
  const values = valuesInBrief(write.values.map((each) => ({ ...each, value: clip(each.value, LONGEST_VALUE) })))
  return `${outcomeInWords(write)}: ${write.sentence}${values && ` (${values})`}`
}

export function resultCells(row: RowResult, { rehearse }: BatchOptions): string[] {
  const { status, verified, skips, reason, result, downloads, runId, writes } = row
  const hasSucceeded = status === 'succeeded'
  const problems = [
    reason,
    hasSucceeded && !verified && !rehearse && 'Unconfirmed: it was not checked against the site.',
    skips > 0 && `${amount(skips, 'step')} skipped.`,
  ]
  return [
    hasSucceeded && rehearse ? 'rehearsed' : status,
    result ?? '',
    problems.filter(Boolean).join(' '),
    downloads.join('\n'),
    runId ?? '',
    writes.map(changeInWords).join('\n'),
  ]
}
