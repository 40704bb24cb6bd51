import { Secret } from 'otpauth'
import { expect, test } from 'vitest'
import { totpCode } from '#main/accounts/totp'

/** The seeds of RFC 6238's test vectors. */
const rfcSeed = (bytes: number) => Secret.fromLatin1('1234567890'.repeat(7).slice(0, bytes)).base32
const SEED = rfcSeed(20)

test.each([
  [SEED, '287082'],
  [` ${SEED.toLowerCase().replace(/..../g, '$& ')}\n`, '287082'],
  [`${SEED.replace(/..../g, '$&-')}====`, '287082'],
  [`otpauth://totp/Other:me%40x?issuer=Site&secret=${SEED.toLowerCase()}&digits=`, '287082'],
  [`otpauth://totp/100% #1?secret=${SEED}&digits=8`, '94287082'],
  [`OTPAUTH://TOTP/?SECRET=${rfcSeed(32)}%3D%3D&algorithm=sha-256&digits=8`, '46119246'],
  [`otpauth://totp/x?secret=${rfcSeed(64)}&algorithm=SHA512&digits=8`, '90693936'],
])('%j gives %s', (seed, code) => {
  expect(totpCode(seed, 59_000)).toEqual({ code, msLeft: 1000 })
})

test('keeps to the period of the address', () => {
  expect(totpCode(`otpauth://totp/x?secret=${SEED}&period=60`, 60_000)).toEqual({ code: '287082', msLeft: 60_000 })
})

test.each([
  ['234567', 'not a key for one-time codes'],
  [`${SEED}1`, 'not a key for one-time codes'],
  [`steam://${SEED}`, 'not a key for one-time codes'],
  ['otpauth://totp/x', 'not a key for one-time codes'],
  [`otpauth://hotp/x?secret=${SEED}&counter=0`, 'HOTP'],
  [`otpauth://totp/x?secret=${SEED}&period=0`, '"period"'],
  [`otpauth://totp/x?secret=${SEED}&algorithm=MD5`, '"algorithm"'],
])('%s is refused, and not quoted', (seed, reason) => {
  expect(() => totpCode(seed, 0)).toThrow(reason)
  expect(() => totpCode(seed, 0)).not.toThrow(/gezd|234567/i)
})
