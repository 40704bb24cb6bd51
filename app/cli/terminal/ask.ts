import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { WheelhouseError } from '#shared/errors'
import { printable } from './terminal.ts'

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
