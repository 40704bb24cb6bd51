import type { ImportRow } from '../model/accounts.ts'
import { amount } from './format.ts'

const MOST_NAMED = 20

/** What an import of passwords did not take, and why: one line for each reason, with the rows that have it. */
export function leftOutOf(rows: ImportRow[], imported: Set<number>): string[] {
  const byReason = new Map<string, string[]>()
  for (const { row, name, problem, remarks = [] } of rows)
    for (const reason of imported.has(row) ? remarks : problem ? [`Not imported. ${problem}`] : [])
      byReason.set(reason, [...(byReason.get(reason) ?? []), `${name} (row ${row})`])
  const lines = Array.from(byReason, ([reason, names]) => {
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : ''
    return `${names.slice(0, MOST_NAMED).join(', ')}${more}: ${reason}`
  })
  const unchosen = rows.filter(({ row, problem }) => !problem && !imported.has(row)).length
  return unchosen > 0 ? [...lines, `${amount(unchosen, 'row')} that you did not choose.`] : lines
}
