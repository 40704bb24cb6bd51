/** A run's past within a budget, so that a late step costs what an early one does. */

import type { HistoryEntry } from '../decider.ts'
import { oneLine } from './quoting.ts'

type Step = Extract<HistoryEntry, { kind: 'step' }>

/** Of the entries that are older than the budget reaches, this many are kept of each sort that still matters. */
const MOST_OLD = 6
const STEPS_IN_FULL = 3

const TAKEOVER = 'The operator took control, did what they saw fit, and handed back. The page may have changed.'
const RESUMED = 'The run was interrupted, and has been reopened. Whatever was typed but not yet submitted is lost.'

function describeStep(step: Step, inFull: boolean): string {
  const report = oneLine(step.report, inFull ? 600 : 120)
  const outcome = [step.ok ? 'done' : 'FAILED', report].filter(Boolean).join(': ')
  const reasoning = oneLine(step.reasoning, inFull ? 600 : 160)
  return `${oneLine(step.sentence, inFull ? 400 : 160)}${reasoning && ` (${reasoning})`} → ${outcome}`
}

function linesOf(history: readonly HistoryEntry[]): { entry: HistoryEntry; text: string }[] {
  const steps = history.filter(({ kind }) => kind === 'step').length
  let number = 0
  function describe(entry: HistoryEntry): string {
    switch (entry.kind) {
      case 'takeover':
        return TAKEOVER
      case 'resumed':
        return RESUMED
      case 'message':
        return `The operator says: ${entry.text}`
      case 'news':
        return oneLine(entry.text, 600)
      case 'follow_up':
        return `All of that was for an earlier goal: ${entry.earlier}${entry.answer ? `\nIt ended with: ${oneLine(entry.answer, 4000)}` : ''}`
      case 'step':
        return `${++number}. ${describeStep(entry, number > steps - STEPS_IN_FULL)}`
    }
  }
  return history.map((entry) => ({ entry, text: describe(entry) }))
}

/** The newest entries that fit in `characters`, after the operator's words and the steps that changed something among the rest. */
export function describeHistory(history: readonly HistoryEntry[], characters: number): string {
  const lines = linesOf(history)
  let left = characters
  const lastOld = lines.findLastIndex(({ text }, index) => (left -= text.length) < 0 && index < lines.length - 1)
  const old = lines.slice(0, lastOld + 1)
  const kept = new Set([
    ...old.filter(({ entry }) => entry.kind === 'message' || entry.kind === 'follow_up').slice(-MOST_OLD),
    ...old.filter(({ entry }) => entry.kind === 'step' && entry.ok && entry.isConsequential).slice(-MOST_OLD),
  ])
  const brief = old
    .filter((line) => kept.has(line))
    .map(({ entry, text }) =>
      entry.kind === 'step' ? `${Number.parseInt(text)}. ${oneLine(entry.sentence, 80)}` : text,
    )
  const notice = old.length > kept.size ? ['(Older steps are left out, but for those that changed something.)'] : []
  return [...notice, ...brief, ...lines.slice(lastOld + 1).map(({ text }) => text)].join('\n') || 'Nothing yet.'
}
