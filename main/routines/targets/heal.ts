import type { Description } from '#shared/descriptions'

export type HealVerdict = { verdict: 'sound' } | { verdict: 'doubtful' | 'wrong'; why: string }

export function judgeHeal(_before: Description, _after: Description, _values: Record<string, string>): HealVerdict {
  return { verdict: 'doubtful', why: 'It is another element.' }
}

export function healed(_before: Description, after: Description, _values: Record<string, string>): Description {
  return after
}
