/** Leaves room for a number within `VaultName`'s length. */
const LONGEST_STEM = 58

/** What two spellings of one name share. */
export const foldName = (name: string): string => name.trim().normalize('NFC').toLowerCase()

export function findNamed<Entry extends { name: string }>(entries: Entry[], name: string): Entry | undefined {
  const folded = foldName(name)
  return entries.find((entry) => foldName(entry.name) === folded)
}

export const byName = (a: { name: string }, b: { name: string }): number => a.name.localeCompare(b.name)

export const hostName = (origin: string): string => new URL(origin).hostname.replace(/^www\./, '')

/** As much of any text as can be a name, which may be nothing. */
export function asName(text: string): string {
  return text
    .replace(/^[^\p{L}\p{N}]+/u, '')
    .slice(0, LONGEST_STEM)
    .replace(/[^\p{L}\p{M}\p{N}._@-]+/gu, ' ')
    .trim()
}

/** Hands out names that are free: `example.com`, then `example.com-2`. */
export function namer(taken: { name: string }[]): (wish: string) => string {
  const used = new Set(taken.map(({ name }) => foldName(name)))
  const lastNumbers = new Map<string, number>()
  return (wish) => {
    const stem = asName(wish) || 'site'
    let number = lastNumbers.get(stem) ?? 1
    let name = stem
    while (used.has(foldName(name))) name = `${stem}-${++number}`
    used.add(foldName(name))
    lastNumbers.set(stem, number)
    return name
  }
}
