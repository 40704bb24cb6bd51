/** Numbers as people write them. They stay text throughout, so that no digit and no leading zero is lost. */

export const DECIMAL_SIGNS = ['.', ','] as const
export type DecimalSign = (typeof DECIMAL_SIGNS)[number]

/** `number` has a decimal point and no grouping. An ambiguous one can be read once its decimal sign is known. */
export type NumberReading = { number: string } | { problem: string; isAmbiguous: boolean }

const LONGEST = 100
/** Thousands are set apart by one mark throughout. In India the groups before the last have two digits. */
const WRITTEN: Record<DecimalSign, RegExp> = {
  '.': /^(?<sign>[-+]?)(?<whole>\d*|[1-9]\d{0,2}(?<mark>[,' ])(?:\d{2,3}\k<mark>)*\d{3})(?:\.(?<fraction>\d+))?$/,
  ',': /^(?<sign>[-+]?)(?<whole>\d*|[1-9]\d{0,2}(?<mark>[.' ])(?:\d{3}\k<mark>)*\d{3})(?:,(?<fraction>\d+))?$/,
}

/** `$`, `US$`, `€`, the codes of the currencies, and those that are written in letters. */
const CURRENCY = [
  String.raw`[A-Z]{0,3}\p{Sc}`,
  ...Intl.supportedValuesOf('currency'),
  String.raw`[Kk]r\.?|S?Fr\.|Rs\.?|Rp|RM|zł|Kč|Ft|lei|TL|руб\.?|грн\.?|[Ee]uros?|円|元|원`,
].join('|')
const CURRENCY_SIGN = new RegExp(`(?<=^[-+(]?)(?:${CURRENCY}) ?| ?(?:${CURRENCY})(?=[-)]?$)`, 'u')
/** Where these signs stand first, a comma sets thousands apart. */
const THOUSANDS_OF_MONEY = /^[-(]?[$£¥₹] ?-?[1-9]\d{0,2},\d{3}\)?$/
/** From E+11 on, it is what a spreadsheet makes of a long number whose last digits it does not show. */
const EXPONENT = /^([-+]?)(\d+)(?:([.,])(\d+))?e(-\d\d?|\+?(?:0?\d|10))$/i

function withoutExponent(text: string): string {
  const [, sign, whole = '', decimal = '.', fraction = '', exponent] = EXPONENT.exec(text) ?? []
  if (exponent === undefined) return text
  const point = whole.length + Number(exponent)
  const digits = '0'.repeat(Math.max(1 - point, 0)) + (whole + fraction).padEnd(point, '0')
  const [before, after] = [digits.slice(0, Math.max(point, 1)), digits.slice(Math.max(point, 1)).replace(/0+$/, '')]
  return padded(`${sign}${before.replace(/^0+(?=\d)/, '')}${after && decimal + after}`)
}

/** Without a currency or an exponent, and with the minus of `(5.00)` or `5.00-` in front. Its separators stay. */
export function plainFigure(written: string): string {
  if (written.length > LONGEST) return written
  const text = written
    .replace(/[！-～￠-￦]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\s+/g, ' ')
    .replace(/[−–]/g, '-')
    .trim()
  const figure = (THOUSANDS_OF_MONEY.test(text) ? text.replace(',', '') : text)
    .replace(CURRENCY_SIGN, '')
    // "12,-" is twelve, with no cents.
    .replace(/(?<=\d)[.,]-$/, '')
    .replace(/^\((\d[^()]*)\)$|^(\d[^-]*)-$/, '-$1$2')
  return withoutExponent(figure)
}

/** What the text means where the decimal sign is this one. */
export function numberWith(decimal: DecimalSign, written: string): string | undefined {
  if (written.length > LONGEST) return undefined
  const text = written
    .trim()
    .replace(/[！-９]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\s/g, ' ')
    .replace(/^[−–]/, '-')
    .replaceAll('’', "'")
  const { sign, whole = '', fraction } = WRITTEN[decimal].exec(text)?.groups ?? {}
  if (!whole && !fraction) return undefined
  return `${sign === '-' ? sign : ''}${whole.replace(/\D/g, '')}${fraction ? `.${fraction}` : ''}`
}

/** The numbers that the text can mean: none if it is no number, and two if it is like 1,234. */
export function numbersIn(text: string): string[] {
  return [...new Set(DECIMAL_SIGNS.flatMap((decimal) => numberWith(decimal, text) ?? []))]
}

/** The decimal sign that the text shows, as 19,99 and 1.000.000 do, and 20 and 1,234 do not. */
export function decimalSignOf(text: string): DecimalSign | undefined {
  const [sign, other] = DECIMAL_SIGNS.filter((decimal) => numberWith(decimal, text) !== undefined)
  return other ? undefined : sign
}

/** Three decimals could be read as thousands, so they get a fourth: 1.2340. */
export function padded(text: string): string {
  return numbersIn(text).length > 1 ? `${text}0` : text
}

export function unpadded(text: string): string {
  return text.endsWith('0') && numbersIn(text.slice(0, -1)).length > 1 ? text.slice(0, -1) : text
}

export function readNumber(text: string): NumberReading {
  const [one, other] = numbersIn(plainFigure(text)).sort((a, b) => a.length - b.length)
  const shown = text.trim().slice(0, 80)
  if (one === undefined) return { problem: `"${shown}" is not a number.`, isAmbiguous: false }
  if (other === undefined) return { number: one }
  const problem = `"${shown}" can be a whole number or have three decimals. Write ${one} or ${padded(plainFigure(text))}.`
  return { problem, isAmbiguous: true }
}

/** Without a currency symbol or a percent sign. */
export const withoutSymbol = (text: string): string => text.replace(/\s?[\p{Sc}%]\s?/u, '')
