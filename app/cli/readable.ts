import { amount } from '#shared/amount'
import type { Usage } from '#shared/runs'
import { gridOf, tableIn } from '#shared/tables'
import { columns } from './columns.ts'
import type { LastLine, Line } from './progress.ts'
import { codeLines, oneLine } from './terminal.ts'

const HEADINGS = { succeeded: 'Succeeded', failed: 'Failed', stopped: 'Stopped' }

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

function describeEnding(line: LastLine): string {
  const caveat = line.status === 'succeeded' && !line.verified ? ' (not checked against the page)' : ''
  const detail = line.error ?? line.result
  return [
    `${HEADINGS[line.status]}${caveat}${detail ? `: ${detail}` : '.'}`,
    ...(line.error && line.result ? [`Partial result: ${line.result}`] : []),
    ...(line.rows && !tableIn(line.result) ? [columns(gridOf(line.rows))] : []),
    ...line.downloads.map((path) => `Downloaded ${path}`),
    ...(line.fixes?.found.map(oneLine) ?? []),
    ...(line.fixes ? [`The routine is unchanged. To keep this as a new version: ${line.fixes.accept}`] : []),
    ...(line.followUp ? [`The browser stays open. To go on: ${line.followUp}`] : []),
    ...(line.usage.modelCalls > 0 ? [describeUsage(line.usage)] : []),
  ].join('\n')
}

/** A line of progress as a person reads it. */
export function readable(line: Line): string {
  switch (line.event) {
    case 'started':
      return `Watch, or take control: ${line.liveViewEndpoint}${line.automationEndpoint ? `\nAttach with CDP: ${line.automationEndpoint}` : ''}`
    case 'step': {
      const detail = oneLine(line.ok ? line.reasoning : line.report)
      return `${line.ok ? '✓' : '✗'} ${line.step}. ${oneLine(line.sentence)}${detail && `\n    ${detail}`}`
    }
    case 'needs_person':
      return `● Needs you: ${oneLine(line.reason)}\n    Take control, or answer, at the address above.`
    case 'needs_approval':
      return [
        `● Needs your approval: ${line.sentence}`,
        line.reason,
        ...line.values.map(({ label, value }) => `${label}: ${value}`),
      ]
        .map((each) => oneLine(each))
        .concat(typeof line.action.code === 'string' ? codeLines(line.action.code) : [])
        .concat('Approve or reject at the address above.')
        .join('\n    ')
    case 'driver':
      return line.driver === 'person' ? 'You have control.' : 'The agent has control again.'
    case 'remark':
      return [line.text, ...(line.items?.map((item, index) => `${index + 1}. ${item}`) ?? [])]
        .map(oneLine)
        .join('\n    ')
    case 'finished':
      return describeEnding(line)
  }
}
