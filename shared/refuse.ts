import { WheelhouseError } from './errors.ts'

/** Turns down a request that is wrong, in words for the person who made it. */
export function refuse(message: string): never {
  throw new WheelhouseError('usage', message)
}
