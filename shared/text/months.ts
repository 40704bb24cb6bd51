/** Months as calendars name them. A month is a count from January of the year 0, so that two can be subtracted. */

const LANGUAGES = 'en de fr es it nl pt pl ru uk cs sv da nb fi tr el hu ro id'.split(' ')
const YEAR = /^(?:19|2[01])\d\d$/
const YEAR_FIRST = /\b(\d{4}) ?[-/.年년] ?(\d\d?)(?!\d)/g
/** Of a whole date, only the 15th can be read like this. */
const YEAR_LAST = /(?<![\d/.-])(?:15[-/.])?(\d\d?)[-/.](?:15[-/.])?(\d{4})\b/g
/** As in "March 15th, 2031" and "marzo de 2031". */
const MOST_WORDS_BEFORE_YEAR = 3

export const monthOf = (year: number, number: number): number => year * 12 + number - 1
export const yearOf = (month: number): number => Math.floor(month / 12)
export const lengthOf = (month: number): number => new Date(yearOf(month), (month % 12) + 1, 0).getDate()

/** A day is written `yyyy-MM-dd`. */
export const monthOfDay = (day: string): number => monthOf(Number(day.slice(0, 4)), Number(day.slice(5, 7)))
export const dayOf = (month: number, number: number): string =>
  new Date(Date.UTC(yearOf(month), month % 12, number)).toISOString().slice(0, 10)

export const monthInWords = (month: number): string =>
  new Date(yearOf(month), month % 12).toLocaleString('en', { month: 'long', year: 'numeric' })

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+|\d+/gu) ?? []

let numbers: Map<string, number> | undefined

/** Many languages name a month differently within a date, and many calendars cut its name to three letters. */
function namesOfMonths(): [string, number][] {
  const styles: Intl.DateTimeFormatOptions[] = [
    { month: 'long' },
    { month: 'long', day: 'numeric' },
    { month: 'short' },
  ]
  const formats = styles.flatMap((style) => LANGUAGES.map((language) => new Intl.DateTimeFormat(language, style)))
  const names = formats.flatMap((format) =>
    Array.from({ length: 12 }, (_, index): [string, number] => {
      const name = format.formatToParts(new Date(2000, index)).find(({ type }) => type === 'month')?.value ?? ''
      return [name.toLowerCase().replace('.', ''), index + 1]
    }),
  )
  const cut = names.map(([name, number]): [string, number] => [name.slice(0, 3), number])
  return [...names, ...cut].filter(([name]) => /\p{L}/u.test(name))
}

/** From 1, for a word that names a month. */
export function monthNamed(word: string): number | undefined {
  // Where languages disagree, the first has its way.
  numbers ??= new Map(namesOfMonths().toReversed())
  return numbers.get(word.trim().toLowerCase().replace('.', ''))
}

/** Each month that the text names with its year, in their order. */
export function monthsIn(text: string): number[] {
  const words = wordsIn(text)
  const named = words.flatMap((word, index) => {
    if (!YEAR.test(word)) return []
    const before = words.slice(Math.max(0, index - MOST_WORDS_BEFORE_YEAR), index).toReversed()
    const since = before.findIndex((each) => YEAR.test(each))
    if (since === 0) return []
    const near = [...(since < 0 ? before : before.slice(0, since)), words[index + 1] ?? '']
    const number = near.map(monthNamed).find(Boolean)
    return number ? monthOf(Number(word), number) : []
  })
  const inFigures = [
    ...Array.from(text.matchAll(YEAR_FIRST), ([, year, number]) => [Number(year), Number(number)]),
    ...Array.from(text.matchAll(YEAR_LAST), ([, number, year]) => [Number(year), Number(number)]),
  ].flatMap(([year = 0, number = 0]) =>
    YEAR.test(String(year)) && number >= 1 && number <= 12 ? monthOf(year, number) : [],
  )
  return [...new Set(named.length > 0 ? named : inFigures)]
}

/** Whether a field that shows this text can hold this day, in whichever order and language it writes dates. */
export function showsDay(text: string, day: string): boolean {
  const [year = 0, month = 0, number = 0] = day.split('-').map(Number)
  if (text.includes(day.replaceAll('-', ''))) return true
  const words = wordsIn(text)
  const figures = words.filter((word) => /^\d/.test(word)).map(Number)
  const rest = figures.toSpliced(figures.indexOf(number), 1)
  const hasMonth = rest.includes(month) || words.some((word) => monthNamed(word) === month)
  return figures.includes(number) && hasMonth && (figures.includes(year) || !words.some((word) => YEAR.test(word)))
}
