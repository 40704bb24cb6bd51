import Papa from 'papaparse'
import { WheelhouseError } from '#shared/errors'

const DELIMITERS = [',', ';', '\t', '|']
const SAMPLE_ROWS = 100

/** How well the first rows, as one delimiter splits them, look like the file that is expected. 0 is not at all. */
type Fit = (firstRows: string[][]) => number

const DECLARED = /^"?sep=(.)"?[\r\n]/i

/** Papa Parse's own guess is misled by a title row, and by decimal commas. */
export function bestDelimiter(text: string, fitOf: Fit): string | undefined {
  const declared = DECLARED.exec(text)?.[1]
  if (declared) return declared
  const fits = DELIMITERS.map((delimiter) =>
    fitOf(Papa.parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS }).data),
  )
  const best = Math.max(...fits)
  return best > 0 ? DELIMITERS[fits.indexOf(best)] : undefined
}

/**
 * Returns every row, including empty ones but not Excel's `sep=` line, or no rows if no delimiter fits. Errors never
 * quote the file, which may hold passwords.
 */
export function parseCsv(csv: string, fitOf: Fit): string[][] {
  // Papa Parse goes by one kind of line end, and a stray other one would end up in a cell.
  const text = csv.replace(/\r\n?/g, '\n')
  const delimiter = bestDelimiter(text, fitOf)
  if (!delimiter) return []
  const { data, errors } = Papa.parse<string[]>(text, { delimiter })
  const [error] = errors
  if (error) {
    const line = text.slice(0, error.index).split('\n').length
    throw new WheelhouseError('usage', `A quotation mark on line ${line} of this file is not closed. Export it again.`)
  }
  return DECLARED.test(text) ? data.slice(1) : data
}
