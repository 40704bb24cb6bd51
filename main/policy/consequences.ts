const CONSEQUENCES: [consequence: string, words: RegExp][] = [
  [
    'pay',
    /\b(pay|buy|purchase|(place|confirm|submit|complete)( \w+)? (order|payment|purchase|booking)|order now|book now|transfer|donate|withdraw)\b/i,
  ],
  ['delete something', /\b(delete|remove|erase|destroy|discard|revoke|deactivate|close( \w+)? account)\b/i],
  ['send something', /\b(send|reply|forward|invite)\b/i],
  ['publish something', /\b(publish|post|comment|tweet|share|merge)\b/i],
  ['grant access', /\b(grant|authori[sz]e|allow access|give access|make( \w+)? (admin|owner))\b/i],
]

/** Why pressing a control with these words on it needs approval, if it does. */
export function consequenceOf(words: string): string | undefined {
  const match = CONSEQUENCES.find(([, pattern]) => pattern.test(words))
  return match && `This looks as if it would ${match[0]}.`
}
