import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { type Dependent, dependentInWords } from '#shared/model/dependents'
import type { ResumedWork } from '#shared/model/upkeep'
import { oneLine, printable, printNote } from './terminal.ts'

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY)

export async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  terminal.setPrompt(printable(`${question} [y/N] `))
  terminal.prompt()
  // Ctrl+C and Ctrl+D end the lines, and are a no.
  const { value } = await terminal[Symbol.asyncIterator]().next()
  terminal.close()
  return /^\s*y(es)?\s*$/i.test(value ?? '')
}

/** What is typed is not echoed. */
export async function askHidden(prompt: string): Promise<string> {
  const output = new Writable({ write: (_chunk, _encoding, done) => done() })
  const terminal = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 })
  process.stderr.write(prompt)
  const line = await terminal[Symbol.asyncIterator]().next()
  terminal.close()
  process.stderr.write('\n')
  if (line.done) throw new WheelhouseError('failed', 'Cancelled. Nothing was changed.')
  return line.value
}

/** The dependents as lines for the end of a message, or an empty string if there are none. */
export function listOfDependents(dependents: Dependent[]): string {
  return dependents.map((each) => `\n  ${oneLine(dependentInWords(each))}`).join('')
}

/** A person at a terminal is asked first. A program goes ahead, unless `needsYes`. */
export async function confirmRemoval(
  name: string,
  dependents: Dependent[],
  { yes, needsYes }: { yes?: true; needsYes?: boolean },
): Promise<void> {
  if (yes || dependents.length === 0) return
  const warning = `This depends on "${name}":${listOfDependents(dependents)}\n`
  if (canAsk()) {
    if (!(await agrees(`${warning}Go ahead?`))) throw new WheelhouseError('failed', 'Nothing was changed.')
  } else if (needsYes) throw new WheelhouseError('usage', `${warning}Nothing was changed. Add --yes to go ahead.`)
}

/** Warns before resuming work whose progress a restore may have lost. A person at a terminal can stop it here. */
export async function warnOfRestore(client: Client, about: ResumedWork): Promise<void> {
  const caution = await client.call('backup.caution', { about })
  if (!caution) return
  printNote(caution)
  if (canAsk() && !(await agrees('Go on?'))) throw new WheelhouseError('failed', 'Nothing was run.')
}
