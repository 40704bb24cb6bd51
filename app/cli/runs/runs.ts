import type { RunSummary } from '#shared/model/runs'
import { callEngine } from '../engine/with-engine.ts'
import { oneLine, printJson, printText } from '../terminal/terminal.ts'
import { notesInWords, statusInWords } from './readable.ts'
import { runIdOf } from './run-request.ts'

const WHEN = new Intl.DateTimeFormat(undefined, {
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  hour: '2-digit',
  minute: '2-digit',
})

function describe(run: RunSummary): string {
  const status = statusInWords(run).padEnd('interrupted'.length)
  return `${[run.id, status, WHEN.format(new Date(run.createdAt)), oneLine(run.goal)].join('  ')}${notesInWords(run)}`
}

export async function list({ json }: { json?: true }): Promise<void> {
  const runs = await callEngine('runs.list', {})
  if (json) printJson(runs)
  else printText(runs.map(describe).join('\n') || 'There are no runs yet. Start one with: wheelhouse run')
}

export async function view(id: string, { json }: { json?: true }): Promise<void> {
  const runId = runIdOf(id)
  const addresses = await callEngine('runs.addresses', { runId })
  if (json) printJson(addresses)
  else printText(addresses.liveViewEndpoint)
}

export async function stop(id: string): Promise<void> {
  const runId = runIdOf(id)
  await callEngine('runs.stop', { runId })
  printText('The run has ended, and its browser is closed.')
}
