/** Shortens text to about `limit` characters, keeping the part around `focus` when that lies further in. */
export function clip(text: string, limit: number, focus = ''): string {
  if (text.length <= limit) return text
  const found = focus ? text.toLowerCase().indexOf(focus.toLowerCase()) : -1
  const start = found + focus.length > limit ? Math.max(0, found - Math.floor(limit / 3)) : 0
  const part = text.slice(start, start + limit).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
  return `${start > 0 ? '…' : ''}${part}${start + limit < text.length ? '…' : ''}`
}

/** A count with its noun, such as "1 step" or "3 steps". */
export const amount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

const MOST_RANGES = 20

/** `row 3`, or `rows 3, 5–9`. The rows are in order. Empty for none. */
export function rowsInWords(rows: { number: number }[]): string {
  const ranges: { from: number; to: number }[] = []
  for (const { number } of rows) {
    const last = ranges.at(-1)
    if (last?.to === number - 1) last.to = number
    else ranges.push({ from: number, to: number })
  }
  const told = ranges.slice(0, MOST_RANGES)
  const more = rows.filter(({ number }) => number > (told.at(-1)?.to ?? 0)).length
  const list = told.map(({ from, to }) => (from === to ? from : `${from}–${to}`)).join(', ')
  return (
    list && `${rows.length === 1 ? 'row' : 'rows'} ${list}${more > 0 ? ` and ${more.toLocaleString('en')} more` : ''}`
  )
}
