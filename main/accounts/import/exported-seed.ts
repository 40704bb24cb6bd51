import { messageOf } from '#shared/errors'
import { parseSeed } from '../totp.ts'

const NOT_STEAM = 'Steam’s codes cannot be made.'

const addressOf = (options: Record<string, string>, kind = 'totp'): string =>
  `otpauth://${kind}/?${new URLSearchParams(options).toString()}`

/**
 * Most programs export a bare seed or an otpauth:// address. KeePass also has KeeOtp's `key=SEED&size=8&step=60`, and a
 * bare seed with "TOTP Settings" of `60;8` beside it.
 */
function inOurForm(cell: string, settings: string): string {
  const query = new URLSearchParams(cell)
  const secret = query.get('key')
  if (secret !== null && !cell.includes('://')) {
    const option = (name: string): string => query.get(name) ?? ''
    const algorithm = option('otpHashMode').replace(/^hmac-/i, '')
    return addressOf(
      { secret, digits: option('size'), period: option('step'), algorithm },
      query.get('type')?.toLowerCase(),
    )
  }
  const [period = '', digits] = settings.split(';')
  return digits === undefined || cell.includes('://') ? cell : addressOf({ secret: cell, period, digits })
}

/** The seed of an exported row, or why no codes can be made from it. The reason never quotes it. */
export function seedOf(cell: string, settings: string): { seed: string; problem?: string } {
  if (cell === '') return { seed: '' }
  if (/^steam:|[?&]encoder=steam/i.test(cell) || settings.endsWith(';S')) return { seed: '', problem: NOT_STEAM }
  const seed = inOurForm(cell, settings)
  try {
    parseSeed(seed)
    return { seed }
  } catch (error) {
    // Only the first sentence applies. The rest is advice for somebody who is typing a seed.
    return { seed: '', problem: messageOf(error).split(/(?<=\.) /)[0] }
  }
}
