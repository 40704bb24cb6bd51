/** The form in which names are compared, so that case and outer spaces do not count. */
export const foldName = (name: string): string => name.trim().normalize('NFC').toLowerCase()

export interface Named {
  name: string
  formerNames?: string[]
}

export const namesOf = ({ name, formerNames = [] }: Named): string[] => [name, ...formerNames]

export function findNamed<Item extends Named>(items: Item[], name: string): Item | undefined {
  const folded = foldName(name)
  return items.find((item) => namesOf(item).some((each) => foldName(each) === folded))
}

/** Leaves room for a number within `VaultName`'s length. */
const LONGEST_STEM = 58

export const byName = (a: { name: string }, b: { name: string }): number => a.name.localeCompare(b.name)

export const hostName = (origin: string): string => new URL(origin).hostname.replace(/^www\./, '')

/** Strips from a text what a name may not hold. The result may be empty. */
export function asName(text: string): string {
  return text
    .replace(/^[^\p{L}\p{N}]+/u, '')
    .slice(0, LONGEST_STEM)
    .replace(/[^\p{L}\p{M}\p{N}._@-]+/gu, ' ')
    .trim()
}

/** What to call an account after its site. On a machine without a domain, each port is a site of its own. */
export function nameOfSite(origin: string): string {
  const { hostname, port } = new URL(origin)
  const hasDomain = /\.\d*[^\d.]/.test(hostname)
  return asName(port && !hasDomain ? `${hostname} port ${port}` : hostName(origin))
}

/** Hands out names that are free: `example.com`, then `example.com-2`. */
export function namer(taken: Named[]): (wish: string) => string {
  const used = new Set(taken.flatMap(namesOf).map(foldName))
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
