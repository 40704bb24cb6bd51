import { datesIn, Incomparable, isInPeriod, periodNamedBy } from '#main/values/comparisons'
import { type Clock, dateOrderOf } from '#main/values/dates'
import { holdsWords } from '../../inputs/occurrences.ts'
import { Lost } from '../../interpreter/task.ts'
import type { PageRow } from '../../targets/rows.ts'

/** The rows that hold the text, or if it names a period, a date in that. Throws `Lost`. */
export function rowsHolding(rows: PageRow[], text: string, given: Clock): PageRow[] {
  const period = periodNamedBy(text, given)
  const clock = { ...given, order: period && dateOrderOf(rows.flatMap(({ texts }) => texts)) }
  try {
    return rows.filter(
      ({ texts }) =>
        holdsWords(texts.join(' ').toLowerCase(), text.toLowerCase()) ||
        (period && texts.flatMap((each) => datesIn(each, clock)).some((date) => isInPeriod(date, period, clock))),
    )
  } catch (error) {
    throw error instanceof Incomparable ? new Lost(`A date cannot be compared with ${text}. ${error.message}`) : error
  }
}
