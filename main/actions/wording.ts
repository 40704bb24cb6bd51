import { clip } from '#shared/text/format'

const MOST_LISTED = 40

export function quote(text: string, limit = 80): string {
  return `"${clip(text.replace(/\s+/g, ' '), limit)}"`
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
