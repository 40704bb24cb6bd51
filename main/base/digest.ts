import { createHash } from 'node:crypto'

/** A short name for a JSON value, which does not give the value away. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 16)
}
