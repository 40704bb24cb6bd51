import { Secret, TOTP } from 'otpauth'
import { z } from 'zod'
import { refuse } from '#shared/errors'

const Options = z.object({
  digits: z.coerce.number().int().min(6).max(10).default(6),
  period: z.coerce.number().int().min(1).default(30),
  algorithm: z
    .string()
    .overwrite((name) => name.toUpperCase().replace('-', ''))
    .pipe(z.enum(['SHA1', 'SHA224', 'SHA256', 'SHA384', 'SHA512']))
    .default('SHA1'),
})

type Seed = z.infer<typeof Options> & { base32: string }

function tidyBase32(text: string): string {
  const base32 = text.replace(/[\s-]/g, '').replace(/=+$/, '').toUpperCase()
  // The minimum length rejects a code that was pasted in place of its seed.
  if (/^[A-Z2-7]{10,}$/.test(base32)) return base32
  refuse(
    'That is not a key for one-time codes. Give the setup key that the site shows beside its QR code (letters, and digits from 2 to 7), or an otpauth:// address.',
  )
}

/**
 * Throws for an unusable seed, without quoting it. otpauth's own parser quotes the seed, and is strict about labels.
 */
export function parseSeed(seed: string): Seed {
  const [, kind, query] = /^otpauth:\/\/(\w*)[^?]*\??(.*)$/is.exec(seed.trim().toLowerCase()) ?? []
  if (kind === undefined) return { ...Options.parse({}), base32: tidyBase32(seed) }
  if (kind !== 'totp') refuse('Only time-based codes (TOTP) can be made, and not counter-based ones (HOTP) or others.')
  const parameters = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value !== ''))
  const { data, error } = Options.safeParse(parameters)
  if (error) refuse(`The otpauth:// address has a value for "${String(error.issues[0]?.path[0])}" that cannot be used.`)
  return { ...data, base32: tidyBase32(parameters.secret ?? '') }
}

/** The code at this moment, and how long it stays the current one. */
export function totpCode(seed: string, nowMs: number): { code: string; msLeft: number } {
  const { base32, ...options } = parseSeed(seed)
  const periodMs = options.period * 1000
  return {
    code: TOTP.generate({ ...options, secret: Secret.fromBase32(base32), timestamp: nowMs }),
    msLeft: periodMs - (nowMs % periodMs),
  }
}
