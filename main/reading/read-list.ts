import { unlessPageFails } from '#main/browser/errors'
import type { ViewedColumn, ViewedRow } from '#main/browser/in-page/read/view'
import type { Turn } from '#main/browser/turn'
import type { Column } from '#shared/model/readings'
import { REDACTED } from '#shared/secrets'
import { originOf } from '#shared/text/address'
import { amount } from '#shared/text/format'
import { ListColumns } from './columns.ts'
import { ListWalk } from './list-walk.ts'
import type { ListSource } from './open-list.ts'
import { rowsInFigures } from './tally.ts'

export interface ListReading {
  rows: Record<string, string>[]
  columns: Column[]
  /** Why the list may have more rows than these. */
  doubt: string | undefined
  /** How many rows were read, and how that is known to be all. */
  report: string
}

/** No later step may pass a secret on, or find it out by comparing. A username stays, until the journal hides it. */
export function withoutSecrets(
  { workspace: { secrets, redactor }, tab }: Turn,
  rows: ViewedRow[],
  columns: ViewedColumn[],
): ViewedRow[] {
  const lines = rows.map(({ texts, links = {} }) => [
    ...columns.map(({ from }) => texts[from] ?? ''),
    ...Object.values(links),
  ])
  const shown = [columns.map(({ name }) => name), ...lines.map((cells) => cells.slice(0, columns.length))]
  secrets.takeShown(shown.map((cells) => cells.join(' | ')).join('\n'), originOf(tab.url))
  if (!redactor.text(lines.flat().join('\n')).includes(REDACTED)) return rows
  const hide = (texts: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(texts).map(([from, text]) => [
        from,
        redactor.text(text).includes(REDACTED) ? redactor.text(text) : text,
      ]),
    )
  return rows.map((row) => ({ ...row, texts: hide(row.texts), links: row.links && hide(row.links) }))
}

/** Reads a list to its end, or throws. */
export async function readList(
  turn: Turn,
  source: Omit<ListSource, 'withLinks'>,
  { columns: wanted, onlyThisPage }: { columns?: Column[]; onlyThisPage?: boolean },
): Promise<ListReading> {
  const columns = new ListColumns(wanted)
  const withLinks = wanted?.some(({ part }) => part && part.of !== 'text') ?? false
  const all: Record<string, string>[] = []
  const walk = new ListWalk(turn, { ...source, withLinks }, (fresh, shown) => {
    for (const row of columns.take(withoutSecrets(turn, fresh, shown), shown)) all.push(row)
    return false
  })
  await walk.run({ onlyThisPage })
  const { twice, isConfirmed } = onlyThisPage ? { twice: new Set(), isConfirmed: false } : walk.tally.conclude()
  const rows = twice.size > 0 ? all.filter((_, at) => !twice.has(at)) : all
  columns.finish(rows)
  await walk.putBack().catch(unlessPageFails)

  const doubt = isConfirmed ? undefined : walk.doubt
  const extent = `${rowsInFigures(rows.length)}${walk.pages > 1 ? ` on ${amount(walk.pages, 'page')}` : ''}`
  const report =
    rows.length === 0 ? 'The list is empty.' : `It has ${extent}${isConfirmed ? ', as the page says' : ''}.`
  return { rows, columns: columns.kept, doubt, report: [report, doubt].filter(Boolean).join(' ') }
}
