/** Writes as a person reads them in a terminal. */

import type { ListedRequest, ListedWrite } from '#shared/model/runs/listed-writes'
import type { SentValue } from '#shared/model/runs/writes'
import { outcomeInWords } from '#shared/text/change-words'
import { clip } from '#shared/text/format'
import { oneLine } from '../terminal/terminal.ts'

const LONGEST_LABEL = 60
const LONGEST_TEXT = 200

const indented = (lines: string[]): string[] => lines.map((line) => `    ${line}`)
export const section = (heading: string, lines: string[]): string => [oneLine(heading), ...indented(lines)].join('\n')

/** Each value is cut short by itself, so that a long one pushes no other out of sight. */
export function valueLines(values: SentValue[]): string[] {
  return values
    .filter(({ isFolded }) => !isFolded)
    .map(({ label, value }) => {
      const text = oneLine(value)
      const rest = text.length > LONGEST_TEXT ? ` (${text.length.toLocaleString()} characters)` : ''
      return `${clip(oneLine(label), LONGEST_LABEL)}: ${clip(text, LONGEST_TEXT) || '(empty)'}${rest}`
    })
}

const addressLine = ({ method, url }: ListedRequest): string => clip(oneLine(`${method} ${url}`), LONGEST_TEXT)

export function changeLines(writes: ListedWrite[]): string[] {
  return writes.flatMap((write) => [
    `${outcomeInWords(write)}: ${oneLine(write.sentence)}`,
    ...indented([...(write.reason ? [oneLine(write.reason)] : []), addressLine(write), ...valueLines(write.values)]),
  ])
}

/** What a question holds back, and the earlier writes that it would repeat. */
export function heldLines(held: ListedRequest[], repeats: ListedWrite[] = []): string[] {
  return [
    ...held.flatMap((write) => [addressLine(write), ...indented(valueLines(write.values))]),
    ...(repeats.length > 0 ? ['It would repeat:', ...indented(changeLines(repeats))] : []),
  ]
}
