import { clip } from './format.ts'

const MOST_LISTED = 40

/** On one line, and cut short if it is long. */
export function quote(content: unknown, limit = 80): string {
  return `"${clip(String(content).replace(/\s+/g, ' '), limit)}"`
}

export function quoteAll(texts: string[], most = MOST_LISTED): string {
  const more = texts.length > most ? ` and ${texts.length - most} more` : ''
  return (
    texts
      .slice(0, most)
      .map((text) => quote(text))
      .join(', ') + more
  )
}
