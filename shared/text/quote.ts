const LONGEST_QUOTE = 80

/** On one line, and cut short if it is long. */
export function quote(content: unknown): string {
  const characters = Array.from(String(content).replace(/\s+/g, ' '))
  return `"${characters.slice(0, LONGEST_QUOTE).join('')}${characters.length > LONGEST_QUOTE ? '…' : ''}"`
}
