/** A time zone, from its own name or from that of a place. */

import { cityMapping } from 'city-timezones'
import { refuse } from '#shared/errors'

interface Place {
  /** Tells it from its namesakes, and is understood when it is typed. */
  label: string
  timeZone: string
  population: number
}

/** A place that is this many times smaller than its namesake is not what the bare name means. */
const DWARFED = 15

/** What people call a zone, or a city that the data would miss or mistake. "EST" means summer time in summer too. */
const COMMON_NAMES = {
  'America/New_York': ['eastern', 'eastern standard', 'us eastern', 'et', 'est', 'edt', 'nyc', 'new york city'],
  'America/Chicago': ['central', 'us central', 'ct', 'cdt'],
  'America/Denver': ['mountain', 'us mountain', 'mt', 'mst', 'mdt'],
  'America/Los_Angeles': ['pacific', 'pacific standard', 'us pacific', 'pt', 'pst', 'pdt'],
  'America/Vancouver': ['vancouver'],
  'Europe/London': ['uk'],
  'Europe/Berlin': ['central european', 'cet', 'cest', 'munchen', 'koln', 'frankfurt am main'],
  'Europe/Vienna': ['wien'],
  'Asia/Kolkata': ['bangalore', 'bombay'],
}
/** Intl takes these, and makes Bangladesh of the first. */
const AMBIGUOUS_ABBREVIATIONS = /^(?:bst|ist|cst|ast|sst|ect)$/i

/** Without case, accents and punctuation. */
const keyOf = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[\p{M}'’.]/gu, '')
    .toLowerCase()
    .replaceAll('ł', 'l')
    .replaceAll('ø', 'o')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .replace(/\bsaint\b/, 'st')
    .trim()

function canonical(timeZone: string | undefined): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
  } catch {
    return undefined
  }
}

export const localZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone

export const isSameZone = (a: string, b: string): boolean => canonical(a) === canonical(b)

let atlas: Record<'cities' | 'regions', Map<string, Place[]>> | undefined

function makeAtlas(): NonNullable<typeof atlas> {
  const [cities, regions] = [new Map<string, Place[]>(), new Map<string, Place[]>()]
  const add = (index: Map<string, Place[]>, names: string[], place: Place): void => {
    for (const key of new Set(names.map(keyOf))) index.set(key, [...(index.get(key) ?? []), place])
  }
  for (const { city, city_ascii, province, state_ansi, country, iso2, iso3, pop, timezone } of cityMapping) {
    if (!timezone) continue
    const place = { label: `${city}, ${iso2 === 'US' ? province : country}`, timeZone: timezone, population: pop }
    // "Washington, D.C." and "Tel Aviv-Yafo" also go by their first part.
    const names = [city, city_ascii, city.replace(/(?:,|(?<= \w+)-).*/, '')]
    const areas = ['', province, state_ansi ?? '', country, iso2 === 'GB' ? 'UK' : iso2, iso3]
    const qualified = names.flatMap((name) => areas.map((area) => `${name} ${area}`))
    add(cities, qualified, place)
    add(regions, [country, province ?? ''], place)
  }
  for (const timeZone of Intl.supportedValuesOf('timeZone')) {
    const name = timeZone.replace(/.*\//, '')
    if (!cities.has(keyOf(name))) add(cities, [name], { label: name, timeZone, population: 1 })
  }
  for (const [timeZone, names] of Object.entries(COMMON_NAMES))
    for (const name of names) cities.set(name, [{ label: name, timeZone, population: 1 }])
  return { cities, regions }
}

/** The places that a name may mean, largest first, and one for each zone. */
function placesNamed(name: string): Place[] {
  atlas ??= makeAtlas()
  const key = keyOf(name)
  const all = [...((key && (atlas.cities.get(key) ?? atlas.regions.get(key))) || [])]
  all.sort((a, b) => b.population - a.population)
  const least = (all[0]?.population ?? 0) / DWARFED
  return all.filter(
    ({ population, timeZone }, index) =>
      population >= least && all.findIndex((other) => other.timeZone === timeZone) === index,
  )
}

/** Undefined for a name that is not known. One that may mean several zones is refused with the choices. */
export function findZone(name: string): string | undefined {
  if (AMBIGUOUS_ABBREVIATIONS.test(name))
    refuse(`"${name}" stands for more than one time zone. Give a city instead, such as London or Chicago.`)
  const places = /[/\d]|^(?:utc|gmt)$/i.test(name) ? [] : placesNamed(name)
  if (places.length > 1) {
    const choices = places.map(({ label, timeZone }) => `"${label}" (${timeZone})`).join(' or ')
    refuse(`"${name}" may be in more than one time zone. Say which: ${choices}.`)
  }
  if (places[0]) return places[0].timeZone
  const zone = name.replaceAll(' ', '_')
  const known = canonical(zone)
  // Keeps the name as given, since Intl would turn Asia/Kolkata into Asia/Calcutta.
  return known && zone.toLowerCase() !== known.toLowerCase() ? zone : known
}

export function zoneOf(name: string): string {
  return (
    findZone(name) ??
    refuse(`There is no time zone "${name}". Give a large city that has your time, or a zone such as Europe/Berlin.`)
  )
}

/** The ways in which a timing may name its zone. */
const ZONE_PHRASES = [
  /^(?:in )?\(?(\p{L}[\p{L}\p{M} .,'’/_-]*?) time(?: ?zone)?\b\)?/iu,
  /^(?:in )?\(?([a-z]+\/[a-z][\w/+-]+|utc|gmt|[cemp][sd]?t|cest|[bi]st)(?![\w+-])\)?(?! time)/i,
  /^in (\p{L}[\p{L}\p{M} .,'’-]*)$/iu,
]

/** Takes "Berlin time", "in Berlin" or "UTC" out of a timing. */
export function splitOffZone(text: string): { words: string; timeZone?: string } {
  for (const { index } of text.matchAll(/\S+/g))
    for (const phrase of ZONE_PHRASES) {
      const [taken = '', name] = phrase.exec(text.slice(index)) ?? []
      const timeZone = name && findZone(name)
      if (!timeZone) continue
      const before = text.slice(0, index).replace(/,? $/, '')
      return { words: `${before}${text.slice(index + taken.length)}`.trim(), timeZone }
    }
  return { words: text }
}
