/** What a command of the shell form prints and exits with. Outside programs rely on both. */
export interface Result {
  exit: 0 | 2 | 3
  line: Record<string, unknown>
}

/** There is no browser, or it would not launch or reach the start page. */
export class NotPossible extends Error {}

export const success = (fields: Record<string, unknown>): Result => ({ exit: 0, line: { ok: true, ...fields } })

export function failure(error: unknown): Result {
  const message = error instanceof Error ? error.message : String(error)
  if (error instanceof NotPossible) return { exit: 3, line: { ok: false, not_possible: `NOT POSSIBLE: ${message}` } }
  return { exit: 2, line: { ok: false, error: message } }
}

/** For the person at the terminal, since stdout holds only the result. */
export function remark(text: string): void {
  process.stderr.write(`${text}\n`)
}
