import { WheelhouseError } from '#shared/errors'
import type { NamedProcedure } from '../routine-file.ts'

export function playwrightScript({ name }: NamedProcedure): string {
  throw new WheelhouseError('unavailable', `"${name}" cannot be exported as a script yet.`)
}
