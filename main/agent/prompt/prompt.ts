import type { HistoryEntry, Situation } from '../decider.ts'
import { NOTES_CHARACTERS, type Notebook } from '../notebook.ts'
import { describeHistory } from './history.ts'
import { oneLine, untrusted } from './quoting.ts'

const HISTORY_CHARACTERS = 1800

/** The error of a failed step is also its report, and once is enough. */
function withoutRepeat(history: readonly HistoryEntry[], error: string | null): readonly HistoryEntry[] {
  const last = history.at(-1)
  return last?.kind === 'step' && last.report === error ? [...history.slice(0, -1), { ...last, report: '' }] : history
}

function describePlan({ plan, at }: Notebook): string | false {
  const items = plan.map((item, index) => `${index + 1}. ${oneLine(item, 200)}${index + 1 === at ? ' (now)' : ''}`)
  return plan.length > 0 && `Your plan:\n${items.join('\n')}`
}

function describeNotes({ notes }: Notebook): string | false {
  const isFull = notes.join('').length > NOTES_CHARACTERS * 0.8
  const heading = `Your notes${isFull ? ' (nearly full, and the oldest will go: shorten them with replaceNotes)' : ''}:`
  return notes.length > 0 && [heading, ...notes.map((note) => `- ${oneLine(note, NOTES_CHARACTERS)}`)].join('\n')
}

function describeRows({ rows }: Notebook): string | false {
  return rows.length > 0 && `Rows so far: ${rows.length}. The last: ${oneLine(JSON.stringify(rows.at(-1)), 300)}`
}

/** What changes least comes first, so that a provider's cache covers as much as it can. */
export function describeSituation(situation: Situation, historyCharacters = HISTORY_CHARACTERS): string {
  const { goal, today, files, resultSchema, notebook, history, error, remarks, observation } = situation
  return [
    `Goal: ${goal}`,
    `Today is ${today}.`,
    files.length > 0 && `Files that you may upload:\n${files.map((file) => `- ${file}`).join('\n')}`,
    resultSchema &&
      `The result must be JSON that fits this schema. Rows fill its list: ${JSON.stringify(resultSchema)}`,
    describePlan(notebook),
    describeNotes(notebook),
    describeRows(notebook),
    `So far:\n${describeHistory(withoutRepeat(history, error), historyCharacters)}`,
    error !== null && `Error: ${oneLine(error, 4000)}`,
    ...remarks.map((remark) => oneLine(remark, 1000)),
    untrusted(observation),
  ]
    .filter(Boolean)
    .join('\n\n')
}
