import type { RunFacts, RunStatus, Usage } from '#shared/model/runs'
import { changesInWords, factsOfChanges, notesOf, verdictOf } from '#shared/model/runs/run-facts'
import { amount } from '#shared/text/format'
import { gridOf, tableIn } from '#shared/text/tables'
import { codeLines, columns, oneLine } from '../terminal/terminal.ts'
import { changeLines, heldLines, section, valueLines } from './change-lines.ts'
import type { LastLine, ProgressLine } from './progress.ts'

const HEADINGS = { succeeded: 'Succeeded', failed: 'Failed', stopped: 'Stopped' }

/** For the causes of a wait that taking control does not mend. */
const ADVICE: Partial<Record<string, string[]>> = {
  model: [
    'Once that is put right, press Resume at the address above.',
    'To give it another key in the environment, stop it with Ctrl+C and run the command again.',
  ],
  limit: ['Press Resume or Stop at the address above.'],
}

function describeUsage({ modelCalls, inputTokens, outputTokens, costUsd }: Usage): string {
  const tokens = inputTokens + outputTokens
  return [
    amount(modelCalls, 'model call'),
    tokens > 0 && `${tokens.toLocaleString()} tokens`,
    costUsd !== null && `$${costUsd.toFixed(costUsd < 0.1 ? 4 : 2)}`,
  ]
    .filter(Boolean)
    .join(', ')
}

function headingOf({ status, verified, rehearsed, writes }: LastLine): string {
  if (status !== 'succeeded') return HEADINGS[status]
  if (rehearsed) return writes.length > 0 ? 'Rehearsed, and nothing was sent' : 'Rehearsed, and it came to no change'
  return verified ? HEADINGS[status] : 'Unconfirmed (not checked against the site)'
}

function describeEnding(line: LastLine): string {
  const made = line.status !== 'succeeded' && changesInWords(factsOfChanges(line.writes))
  const detail = line.error ?? line.result
  return [
    `${headingOf(line)}${detail ? `: ${detail}` : '.'}`,
    ...(made ? [`${made}. Look at the site before you run it again.`] : []),
    ...(line.skips ? [`${amount(line.skips, 'step')} skipped.`] : []),
    ...(line.error && line.result ? [`Partial result: ${line.result}`] : []),
    ...(line.rows && !tableIn(line.result) ? [columns(gridOf(line.rows))] : []),
    ...line.downloads.map((path) => `Downloaded ${path}`),
    ...(line.fixes?.found.map(oneLine) ?? []),
    ...(line.fixes ? [`The routine is unchanged. To keep this as a new version: ${line.fixes.accept}`] : []),
    ...(line.followUp ? [`The browser stays open. To go on: ${line.followUp}`] : []),
    ...(line.usage.modelCalls > 0 ? [describeUsage(line.usage)] : []),
  ].join('\n')
}

function describeQuestion(line: Extract<ProgressLine, { event: 'needs_approval' }>): string[] {
  const { reason, writes, values, repeats, action } = line
  return [
    oneLine(reason),
    ...(writes ? heldLines(writes, repeats) : valueLines(values)),
    ...(typeof action.code === 'string' ? codeLines(action.code) : []),
    'Approve or reject at the address above.',
  ]
}

/** A line of progress as a person reads it. */
export function readable(line: ProgressLine): string {
  switch (line.event) {
    case 'started':
      return `Watch, or take control: ${line.liveViewEndpoint}${line.automationEndpoint ? `\nAttach with CDP: ${line.automationEndpoint}` : ''}`
    case 'step': {
      const detail = oneLine(line.ok ? line.reasoning : line.report)
      return `${line.ok ? '✓' : '✗'} ${line.step}. ${oneLine(line.sentence)}${detail && `\n    ${detail}`}`
    }
    case 'needs_person':
      return section(`● Needs you: ${line.reason}`, [
        ...changeLines(line.writes ?? []),
        ...(ADVICE[line.cause ?? ''] ?? ['Take control, or answer, at the address above.']),
      ])
    case 'needs_approval':
      return section(`● Needs your approval: ${line.sentence}`, describeQuestion(line))
    case 'driver':
      return line.driver === 'person' ? 'You have control.' : 'The agent has control again.'
    case 'notice':
      return section(line.text, [])
    case 'remark':
      return section(line.text, line.details ?? [])
    case 'finished':
      return describeEnding(line)
  }
}

type Facts = RunFacts & { status: RunStatus }

/** The run's status, or its verdict where `succeeded` would claim too much. */
export function statusInWords(facts: Facts): string {
  const verdict = verdictOf(facts)
  return verdict === 'done' ? facts.status : verdict
}

/** The run's notes in brackets after a space, or an empty string. */
export function notesInWords(facts: Facts): string {
  const notes = notesOf(facts).map(({ text }) => text)
  return notes.length > 0 ? ` (${notes.join('; ')})` : ''
}
