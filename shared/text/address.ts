import { z } from 'zod'

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i
const LOCAL_HOST = /^(?:localhost|[\w-]+\.localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\])(?:[:/?#]|$)/i
const NO_ADDRESS = 'Enter a web address, such as https://example.com'

/** Completes an address as people type it: `example.com` is HTTPS, `localhost:3000` is HTTP. */
export function completeAddress(typed: string): string {
  const address = typed.trim()
  if (HAS_SCHEME.test(address)) return address
  return `${LOCAL_HOST.test(address) ? 'http' : 'https'}://${address}`
}

export const WebAddress = z
  .string()
  .max(8192)
  .overwrite(completeAddress)
  .pipe(z.url({ protocol: /^https?$/, error: NO_ADDRESS }))

export const BLANK_PAGE = 'about:blank'

/** Steps that open their own pages need none to start on. */
export const StartAddress = z
  .string()
  .max(8192)
  .overwrite(completeAddress)
  .refine((address) => address === BLANK_PAGE || WebAddress.safeParse(address).success, NO_ADDRESS)

/** `null`, as in a browser, for what has no origin. */
export function originOf(url: string): string {
  try {
    return new URL(url).origin
  } catch {
    return 'null'
  }
}

/** A fragment that is a path, as in `#/orders`, names a page of its own and is kept. */
export function withoutFragment(url: string): string {
  return url.replace(/#(?![/!]).*/s, '')
}

/** Without its query and its fragment. */
export const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '')

/** Without its percent escapes, unless they are broken. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}
