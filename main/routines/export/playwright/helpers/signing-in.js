import { createHmac } from 'node:crypto'

/** Fills whatever sign-in form the page has, over one page or several. With no such form, it does nothing. */
export async function fillSignInForm(page, prefix) {
  const field = (selector) => page.locator(selector).filter({ visible: true }).first()
  const password = field('input[type=password]')
  const username = field(
    'input:is([autocomplete~=username], [type=email], [name*=user i], [name*=login i], [name=u]):not([type=password], [type=submit])',
  )
  const code = field('input:is([autocomplete=one-time-code], [name*=otp i], [name*=passcode i], [name=code])')
  if (!(await isThere(password.or(username)))) return
  if (await username.isVisible()) await username.fill(process.env[`${prefix}_USERNAME`])
  if (!(await password.isVisible())) await username.press('Enter')
  await password.fill(process.env[`${prefix}_PASSWORD`])
  if (!(await code.isVisible())) await password.press('Enter')
  if (process.env[`${prefix}_TOTP`] && (await isThere(code))) {
    await code.pressSequentially(await oneTimeCode(`${prefix}_TOTP`))
    await page.keyboard.press('Enter')
    await code.waitFor({ state: 'hidden' })
  }
  await signedIn(page)
}

/** Waits until the sign-in form has gone. */
export async function signedIn(page) {
  await page.locator('input[type=password]').filter({ visible: true }).first().waitFor({ state: 'hidden' })
  await page.waitForLoadState()
}

/** The current one-time code of the seed in this variable: a setup key, or an otpauth:// address. */
export async function oneTimeCode(variable) {
  const seed = process.env[variable]
  if (!seed) throw new Error(`Set ${variable} in the environment.`)
  const options = /^otpauth:/i.test(seed) ? Object.fromEntries(new URL(seed).searchParams) : { secret: seed }
  const { secret, digits = 6, period = 30, algorithm = 'sha1' } = options
  const bits = secret
    .toUpperCase()
    .replace(/[^A-Z2-7]/g, '')
    .replace(/./g, (letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'))
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)))
  const counter = Buffer.alloc(8)
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 1000 / period)))
  const hash = createHmac(algorithm, key).update(counter).digest()
  const number = hash.readUInt32BE(hash.at(-1) & 0xf) & 0x7fffffff
  return String(number % 10 ** digits).padStart(digits, '0')
}
