/**
 * A failure is recorded once, in the exact words that programs and deciders rely on. This turns those words into the
 * operator's, wherever they are shown, and so also for runs that an earlier release has recorded.
 */

import { FAULTS, statusInWords } from './faults.ts'
import { valueInWords } from './templates.ts'

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`
const TRY_ANOTHER_MODEL = 'Try again, or choose another model in Settings.'

/** A message is read only this far, which bounds the time that the patterns take. */
const LONGEST_EXPLAINED = 4000

const REWORDINGS: [RegExp, string | ((match: string, part: string) => string)][] = [
  [/(reply was not usable, so it was asked again\.) .*/s, '$1'],
  [/(unusable replies in a row\.) The last: .*/s, `$1 ${TRY_ANOTHER_MODEL}`],
  [/(replies could not be used\.) It was told: .*/s, `$1 ${TRY_ANOTHER_MODEL}`],
  [/There is no ref \w+\./, 'The agent pointed at something that is not on the page.'],
  [/\b\w*e\d+ is in tab \d+\./, 'The agent pointed at something in another tab.'],
  [/Give "to" a ref.*/, 'The agent did not say where to drag it.'],
  [/made no tool call\. Choose a model that can/, 'not in a way that can drive a browser. Choose another model'],
  [/an error page \(HTTP (\d+)\)/, (_, status) => `an error page: ${statusInWords(status)}`],
  [/answered (?:with error )?(\d{3})\b/, (_, status) => `answered that ${statusInWords(status)}`],
  [
    /(?<=limiting requests|blocked by a web page|no list of models|(?:no public model|the files of|could not connect to) \S+|What answered at \S+) \(\d{3}\)/,
    '',
  ],
  [/its status was \d+, and not \d+/, 'it was of another kind'],
  [/\bbase URL\b/g, 'server address'],
  [/The login could not/, 'The saved sign-in could not'],
  [/, or write \{{4}.*? for the plain text \{\{.*?\}\}\./g, '.'],
  [/"[^"\n]*"|\{\{([^{}:]+)\}\}/g, (quoted, name) => (name ? `“${valueInWords(name)}”` : quoted)],
  [/ \[ref=\w+\]/g, ''],
  [/The operator rejected this action/, 'You rejected this step'],
  [/The operator says that/, 'You said that'],
  [/the operator has stepped in/, 'you have stepped in'],
  [/Only the person can/, 'Only you can'],
  [
    new RegExp(`There is no (run|batch|job|recording|schedule)[a-z ]* ${UUID}\\.`),
    'That $1 is no longer there. It may have been deleted.',
  ],
  [new RegExp(`\\b(run|batch|job|recording) ${UUID}`, 'g'), 'that $1'],
  [new RegExp(`(?<=[\\\\/](?:runs|batches|recordings|routines)[\\\\/])${UUID}`, 'g'), '…'],
]

/** How a sentence begins that tells the decider which action to take next. */
const FOR_THE_DECIDER = [
  'Use ask_person',
  'Use navigate ',
  'Use select.',
  'Use type.',
  'Use wait,',
  'Use a ref',
  'Use one from the current observation',
  'Sign in first, or use ask_person',
  'Answer it with the dialog action',
  'Name keys as in',
  'Reply with exactly one',
  'Reply with one short tool call',
  'Look at the page again.',
  'Look at the page before sending it again',
  'Deal with that first',
  'Switch to that tab',
  'Take another way if',
  'Choose one of its options with',
  'Click what it shows',
  'Click the link that leads there',
  'If it suggests as you type',
  'Give more of the words',
  'Give only the words beside',
  'To say which, in their order',
  'To submit it, press Enter',
]

const isForTheDecider = (sentence: string): boolean => FOR_THE_DECIDER.some((start) => sentence.startsWith(start))

/** What is quoted comes from a page or from the operator. Blanked out, it is never taken for an error. */
const withQuotesBlank = (text: string): string =>
  text.replace(/"[^"\n]*"|“[^”\n]*”/g, (quoted) => `"${'·'.repeat(quoted.length - 2)}"`)

/** Each keeps the space after it. One of zod's begins with the path of a field. */
function sentencesOf(text: string): string[] {
  const starts = Array.from(
    withQuotesBlank(text).matchAll(/(?<=[.!?]["”)]?\s|\n)(?=[^\sa-z]|[\w.]+: )/g),
    ({ index }) => index,
  )
  return [0, ...starts].map((start, at) => text.slice(start, starts[at]))
}

/** Raw words stand in brackets, or after a colon, or alone. What leads up to them is Wheelhouse's own, and stays. */
function leadOf(sentence: string, rawAt: number): { lead: string; namesCause: boolean } {
  const before = withQuotesBlank(sentence).slice(0, rawAt)
  const bracket = before.search(/ \([^)]*$/)
  const lead = sentence.slice(0, Math.max(0, bracket >= 0 ? bracket : before.lastIndexOf(': ')))
  // `page.goto` and `Error` are part of the raw words, and so is all that a library says of other fields.
  if (!/^\S+ /.test(lead) || /^[\w.]+: /.test(lead)) return { lead: '', namesCause: false }
  return { lead: `${lead}.`, namesCause: bracket >= 0 && lead.includes(': ') }
}

/** A sentence that is not the last is followed by a remedy of its own. */
function withoutRawWords(sentence: string, isLast: boolean): string {
  for (const { marks, cause, remedy } of FAULTS) {
    const match = marks.exec(withQuotesBlank(sentence))
    if (!match) continue
    const { lead, namesCause } = leadOf(sentence, match.index)
    const why = namesCause ? '' : typeof cause === 'string' ? cause : cause(match)
    return `${[lead, why, isLast && remedy].filter(Boolean).join(' ')} `
  }
  return sentence
}

/** What happened and what to do. A message that is plain already comes back as it is. */
export function explain(message: string): string {
  const start = message.slice(0, LONGEST_EXPLAINED)
  // Playwright's log of a call, or a stack.
  const cut = start.replace(/\n\s*(?:Call log:|Browser logs:|at .+:\d+:\d+).*/s, '')
  const reworded = REWORDINGS.reduce(
    // Each branch is another overload of `replace`.
    (text, [pattern, words]) =>
      typeof words === 'string' ? text.replace(pattern, words) : text.replace(pattern, words),
    cut,
  )
  const kept = sentencesOf(reworded).filter((sentence, index) => index === 0 || !isForTheDecider(sentence))
  const plain = kept.map((sentence, index) => withoutRawWords(sentence, index === kept.length - 1)).join('')
  return plain === start ? message : plain.trimEnd()
}
