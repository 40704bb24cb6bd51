import { z } from 'zod'

/** A text as a page shows it, or a number or a date whose meaning is known. */
export const TableCell = z.union([
  z.string(),
  z.object({ type: z.enum(['number', 'date']), text: z.string(), exact: z.string() }),
])
export type TableCell = z.infer<typeof TableCell>

/** Rows to be written. Each has a cell for each heading. */
export const Table = z.object({ headings: z.array(z.string()), rows: z.array(z.array(TableCell)) })
export type Table = z.infer<typeof Table>

/** What is to be done to a file. */
export const Edit = z.object({ sheet: z.string().optional(), mode: z.enum(['replace', 'append']), table: Table })
export type Edit = z.infer<typeof Edit>

export const textOfCell = (cell: TableCell): string => (typeof cell === 'string' ? cell : cell.text)

export function tableOf(records: Record<string, TableCell>[]): Table {
  const headings = [...new Set(records.flatMap((record) => Object.keys(record)))]
  const rows = records.map((record) => headings.map((each) => (Object.hasOwn(record, each) && record[each]) || ''))
  return { headings, rows }
}
