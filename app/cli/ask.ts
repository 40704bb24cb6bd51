import { createInterface } from 'node:readline'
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
