/** Tells amounts, dates and reference numbers from words, which is the surest sign of what is a value and what a label. */

const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'))
const CURRENCY_SIGN = /^(?:[A-Z]{0,3}\p{Sc}|kr\.?|Fr\.|zł|Kč|Ft|lei|Rs\.?|円|元)$/u
/** What may go with a number: a sign, a percent sign, credit or debit, with or without tax. */
const MARK = /^(?:[-−–+%/(),#]|CR|DR|TTC|HT|[AP]M)$/
const MONTHS = new Set(
  ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'].flatMap((locale) =>
    (['long', 'short'] as const).flatMap((month) => {
      const format = new Intl.DateTimeFormat(locale, { month })
      return Array.from({ length: 12 }, (_, index) => bare(format.format(new Date(2001, index, 15))))
    }),
  ),
)

function bare(word: string): string {
  return word.toLowerCase().replace(/[.,]$/, '')
}

export const isCurrency = (word: string): boolean => CURRENCY_CODES.has(word) || CURRENCY_SIGN.test(word)

/** `1.234,50 €`, `3 March 2026` and `INV-2041` are figures. `VAT 20%` and `12 High Street` are not. */
export function isFigure(text: string): boolean {
  const mayBeDate = /\b\d{4}\b/.test(text)
  const belongs = (word: string): boolean =>
    /\d/.test(word) || isCurrency(word) || MARK.test(word) || (mayBeDate && (MONTHS.has(bare(word)) || word === 'de'))
  return /\d/.test(text) && text.split(' ').every(belongs)
}
