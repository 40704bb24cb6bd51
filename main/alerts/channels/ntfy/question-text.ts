/** A question as a phone shows it. The operator cannot see the page there, so the text has to say it all. */

import type { RunState } from '#shared/model/runs'
import { NOT_LISTED, type SentValue, type WriteRequest } from '#shared/model/runs/writes'
import { valuesInBrief } from '#shared/text/change-words'
import { clip } from '#shared/text/format'
import { fitsWhole } from './server.ts'

export type Question = Extract<RunState, { phase: 'needs_approval' }>

const LONGEST_BRIEF = 200

/** A value can neither pose as a line of ours, nor hide or reorder its characters. */
const spelledOut = (text: string): string =>
  text
    .replace(/\r\n?|[\n\u2028\u2029]/g, ' ⏎ ')
    .replaceAll('\t', ' ')
    .replace(
      /[\p{Cc}\p{Bidi_Control}\u00AD\u200B\u2060\uFEFF]/gu,
      (character) => `[U+${character.charCodeAt(0).toString(16).toUpperCase()}]`,
    )

const linesOfValues = (values: SentValue[]): string[] =>
  values.filter(({ isFolded }) => !isFolded).map(({ label, value }) => `• ${label}: ${value || '(empty)'}`)

function linesOfWrite({ kind: { origin }, values }: WriteRequest): string[] {
  const site = origin.replace(/^\w+:\/\//, '')
  const lines = linesOfValues(values)
  return ['', `About to be sent to ${site}${lines.length > 0 ? ':' : ', with no values to read.'}`, ...lines]
}

/** Null if it cannot be shown whole. */
export function questionText({ sentence, reason, action, values, writes }: Question): string | null {
  if (typeof action.code === 'string' || values.some(({ label }) => label === NOT_LISTED)) return null
  const onPage = values.length > 0 ? ['', 'On the page:', ...linesOfValues(values)] : []
  const lines = [sentence, reason, ...(writes?.flatMap(linesOfWrite) ?? onPage)]
  const text = lines.map(spelledOut).join('\n')
  return fitsWhole(text) ? text : null
}

/** Enough to tell it from the other questions of a batch. */
export const inBrief = ({ sentence, values }: Question): string =>
  [sentence, valuesInBrief(values)].map((line) => spelledOut(clip(line, LONGEST_BRIEF))).join('\n')
