import { tallyOf } from '#shared/model/batches'
import { APPROVALS_OFF } from '#shared/model/runs/run-facts'
import { explainSkip, formatTime } from '#shared/model/schedules'
import type { LastRun, Trigger } from '#shared/model/triggers'
import { amount } from '#shared/text/format'
import { notesInWords, statusInWords } from '../runs/readable.ts'
import { oneLine } from '../terminal/terminal.ts'

function outcomeInWords({ at, status, reason, facts, file, batch }: LastRun, timeZone: string): string {
  const run = { ...facts, status }
  const detail = reason ?? (batch?.counts ? `Rows: ${tallyOf(batch.counts)}.` : '')
  return `${formatTime(at, timeZone)}, ${file ? `${file}, ` : ''}${statusInWords(run)}${notesInWords(run)}. ${detail}`
}

export function describe(trigger: Trigger, nextCount: number): string {
  const { id, routineName, start, words, timeZone, isPaused, next, last, skipped, problem, url, queued } = trigger
  const { arriving, failedFiles } = trigger
  const details = [
    `Id: ${id}`,
    url && `Address: ${url}`,
    start.kind === 'folder' &&
      (start.input === null ? 'Its rows run as a batch.' : `It goes to the input "${start.input}".`),
    problem && `It cannot run as things are. ${problem}`,
    isPaused && 'Paused.',
    !isPaused && start.kind === 'time' && next.length === 0 && 'It has no more times.',
    ...next.slice(0, nextCount).map((at, index) => `${index === 0 ? 'Next' : 'Then'}: ${formatTime(at, timeZone)}`),
    last && `Last: ${outcomeInWords(last, timeZone)}`,
    queued > 0 && `In the queue: ${amount(queued, start.kind === 'folder' ? 'file' : 'call')}.`,
    arriving.length > 0 && `Not fully written yet: ${arriving.join(', ')}`,
    ...failedFiles.map((file) => `Not done: ${outcomeInWords(file, timeZone)}`),
    failedFiles.length > 0 && `To run one of them: wheelhouse trigger retry ${id} FILE`,
    trigger.approve === 'all' && `${APPROVALS_OFF.always}.`,
    skipped && explainSkip(skipped, timeZone),
  ].filter((line) => typeof line === 'string')
  return [`${routineName}: ${words}${start.kind === 'time' ? ` (${timeZone})` : ''}`, ...details]
    .map(oneLine)
    .join('\n  ')
}
