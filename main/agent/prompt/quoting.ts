/** Keeps text from a page from opening or closing the marker. */
const defuse = (text: string): string => text.replace(/<(?=[\s/]*untrusted_page)/gi, '&lt;')

/** On one line, text from a page cannot pose as another entry, such as a message from the operator. */
export function oneLine(text: string, longest: number): string {
  const line = defuse(text).replace(/\s+/g, ' ').trim()
  return line.length > longest ? `${line.slice(0, longest).replace(/\p{Surrogate}$/u, '')}…` : line
}

export function untrusted(page: string): string {
  return `<untrusted_page>\n${defuse(page)}\n</untrusted_page>`
}
