import * as fc from 'fast-check'
import { Secret, TOTP } from 'otpauth'
import { expect, test } from 'vitest'
import { parseSeed, totpCode } from '#main/accounts/totp'
import { damaged, noise, oneOf, runs } from './fuzz.ts'

const NOW = 1_774_000_000_000
const KEY = 'JBSWY3DPEHPK3PXP'

test('a seed gives codes, or is refused without being quoted', async () => {
  const marks = fc.oneof(oneOf('= - & ? # %20 0 1e400 0x7 &digits= &period= &algorithm=sha-512 &algorithm=md5'), noise)
  const seeds = fc.oneof(damaged(KEY, marks), damaged(`otpauth://totp/A:b?secret=${KEY}&digits=8&period=60`, marks))
  const property = fc.property(seeds, (seed) => {
    try {
      parseSeed(seed)
    } catch (error) {
      expect(error).toMatchObject({ kind: 'usage', message: expect.not.stringMatching(/JBSW|3PXP/i) })
      return
    }
    const { code, msLeft } = totpCode(seed, NOW)
    expect(code).toMatch(/^\d{6,10}$/)
    expect(msLeft).toBeGreaterThan(0)
  })
  await fc.assert(property, runs(500))
})

test('the address of an authenticator gives its codes, whatever the label', async () => {
  const options = fc.record({
    secret: fc.uint8Array({ minLength: 7, maxLength: 64 }).map((bytes) => new Secret({ buffer: bytes.buffer })),
    label: fc.string({ unit: 'grapheme', minLength: 1 }).filter((label) => !label.includes(':')),
    algorithm: oneOf('SHA1 SHA256 SHA512'),
    digits: fc.integer({ min: 6, max: 10 }),
    period: fc.integer({ min: 1, max: 300 }),
  })
  const property = fc.property(options, (given) => {
    const totp = new TOTP(given)
    expect(totpCode(totp.toString(), NOW).code).toBe(totp.generate({ timestamp: NOW }))
  })
  await fc.assert(property, runs(100))
})
