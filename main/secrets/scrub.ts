/** Takes secrets out of what was written before they were known. */

import { mapText } from './matching/own-records.ts'
import { Redactor } from './redactor.ts'

const ADDRESS_UP_TO_QUERY = /(https?:\/\/[^\s?#"]+)/
const SHORTEST_DISTINCTIVE = 8

export type Scrub = <Value>(value: Value) => Value

/** Whether any occurrence of the text must be the secret, and not a word or a number that happens to be the same. */
export const isDistinctive = (secret: string): boolean =>
  secret.length >= SHORTEST_DISTINCTIVE && !/^(\p{L}\p{Ll}{0,14}|\p{Lu}{1,15}|\d{1,11})$/u.test(secret)

/** The secrets that occur in a JSON value. */
export function secretsIn(value: unknown, secrets: string[]): string[] {
  const text = JSON.stringify(value)
  return secrets.filter((secret) => text.includes(JSON.stringify(secret).slice(1, -1)))
}

function redactorOf(secrets: string[]): Redactor {
  const redactor = new Redactor()
  for (const secret of secrets) redactor.add(secret)
  return redactor
}

/** A password of `admin` is not taken out of `/admin/`, which would break the address and give the password away. */
export function scrubberOf(secrets: string[]): Scrub {
  const distinctive = redactorOf(secrets.filter(isDistinctive))
  const ordinary = redactorOf(secrets.filter((secret) => !isDistinctive(secret)))
  const scrubText = (text: string): string =>
    distinctive
      .text(text)
      .split(ADDRESS_UP_TO_QUERY)
      .map((part, index) => (index % 2 === 1 ? part : ordinary.text(part)))
      .join('')
  return <Value>(value: Value) => mapText(value, scrubText) as Value
}
