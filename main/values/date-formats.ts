import { format } from 'date-fns/format'
import { isValid } from 'date-fns/isValid'
import { parse } from 'date-fns/parse'
import { parseISO } from 'date-fns/parseISO'

export const ISO_FORMAT = 'yyyy-MM-dd'

const QUOTED = /'[^']*'/g
const TOKEN = /^(?:yy|yyyy|M{1,4}|dd?|do|E{3,4})$/

const numeric = (separator: string, ...orders: string[]): string[] =>
  orders.map((order) => order.replaceAll(' ', separator))
const DAY_FIRST = ['dd MM yyyy', 'd M yyyy']
const MONTH_FIRST = ['MM dd yyyy', 'M d yyyy']

/** The formats that can be told from an example. Where two fit, the earlier is the more usual. */
const KNOWN_FORMATS = [
  ...['-', '/', '.'].flatMap((separator) => numeric(separator, 'yyyy MM dd', 'yyyy M d', ...DAY_FIRST)),
  ...['-', '/'].flatMap((separator) => numeric(separator, ...MONTH_FIRST)),
  ...numeric('/', 'dd MM yy', 'd M yy', 'MM dd yy', 'M d yy'),
  ...['MMMM', 'MMM'].flatMap((month) => [
    ...['d', 'dd', 'do'].flatMap((day) => [`${day} ${month} yyyy`, `${month} ${day}, yyyy`, `${month} ${day} yyyy`]),
    ...['EEEE', 'EEE'].flatMap((weekday) => [`${weekday}, d ${month} yyyy`, `${weekday}, ${month} d, yyyy`]),
  ]),
  'dd-MMM-yyyy',
  'd-MMM-yyyy',
  'yyyy年M月d日',
]

/** People write DD.MM.YYYY and dd/mm/yyyy, in which date-fns would see days of the year, and minutes. */
export function tidyFormat(written: string): string {
  return written.replace(/'[^']*'|[YDm]/g, (part) => ({ Y: 'y', D: 'd', m: 'M' })[part] ?? part)
}

export function problemOfFormat(written: string): string | undefined {
  const bare = tidyFormat(written).replace(QUOTED, ' ')
  const tokens = bare.match(/do|([a-z'])\1*/gi) ?? []
  if (tokens.length > 0 && tokens.every((token) => TOKEN.test(token))) return undefined
  return `"${written}" is not a date format. Write it with d, M and y, such as dd.MM.yyyy or MMM d, yyyy.`
}

/** `day` is given as `yyyy-MM-dd`. */
export function writeDay(day: string, written = ISO_FORMAT): string {
  return format(parseISO(day), tidyFormat(written))
}

/** Whether the text is a date that this format would write in just that way. */
export function isInFormat(text: string, written: string): boolean {
  const pattern = tidyFormat(written)
  try {
    const date = parse(text, pattern, new Date())
    return isValid(date) && date.getFullYear() >= 1000 && format(date, pattern) === text
  } catch {
    // date-fns can write a format that has a part twice, such as `d MMM (dd.MM.)`, but will not read it.
    return false
  }
}

/** The day that the text means in this format, written `yyyy-MM-dd`. Undefined unless the format has a day and a year. */
export function dayInFormat(text: string, written: string): string | undefined {
  const pattern = tidyFormat(written)
  const isWhole = ['d', 'M', 'y'].every((letter) => pattern.replace(QUOTED, '').includes(letter))
  return isWhole && isInFormat(text, written) ? format(parse(text, pattern, new Date()), ISO_FORMAT) : undefined
}

/** The formats in which a site may have written this: none if it is no date, and two if it is like 03/04/2026. */
export function formatsOf(text: string): string[] {
  const fitting = /\d/.test(text) && text.length < 40 ? KNOWN_FORMATS.filter((each) => isInFormat(text, each)) : []
  const isMonthFirst = (each: string): boolean => each.startsWith('M')
  return [fitting.find((each) => !isMonthFirst(each)), fitting.find(isMonthFirst)].filter((each) => each !== undefined)
}
