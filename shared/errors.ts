import { z } from 'zod'

/** `usage`: the request was wrong. `unavailable`: this machine lacks a browser, a model or a keychain. */
export const ErrorKind = z.enum(['usage', 'unavailable', 'failed'])
export type ErrorKind = z.infer<typeof ErrorKind>

/** An error whose message is written for the person who will read it. */
export class WheelhouseError extends Error {
  readonly kind: ErrorKind

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options)
    this.kind = kind
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function kindOf(error: unknown): ErrorKind {
  return error instanceof WheelhouseError ? error.kind : 'failed'
}

/** What is wrong with a value, on one line: `goal: Say what the agent should do; maxSteps: Too small`. */
export function explainIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}

/** Turns down a request that is wrong, in words for the person who made it. */
export function refuse(message: string): never {
  throw new WheelhouseError('usage', message)
}
