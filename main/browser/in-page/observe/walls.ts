/** Detects what only a person can get past: a CAPTCHA, a sign-in, a one-time code, or a refusal of the browser. */

import { isDisplayed } from '../dom/boxes.ts'
import { enclosing } from '../dom/members.ts'
import { queryDeep } from '../dom/tree.ts'
import { signInFields } from '../secrets/sign-in.ts'

/** The widgets of reCAPTCHA, hCaptcha, Turnstile and Arkose. An invisible one is no obstacle until it asks. */
const CHALLENGE =
  /\/recaptcha\/(api2|enterprise)\/(anchor|bframe)|hcaptcha\.com\/.*frame=(checkbox|challenge)|challenges\.cloudflare\.com\/|arkoselabs\.com\//
const TOKEN = '[name=g-recaptcha-response], [name=h-captcha-response], [name=cf-turnstile-response]'
const TEXT_FIELD =
  'textarea, input:is(:not([type]), [type=text], [type=email], [type=password], [type=tel], [type=number])'
/** A page with more than this has content of its own, and the form is only an offer. */
const MOST_WALL_CHARACTERS = 1200

/** Google's words, and those of a site that names its reason. */
const REFUSAL =
  /browser or app may not be secure|\b(headless|automated) (browsers?|access|traffic)\b[^.]{0,40}\b(not (allowed|supported|permitted)|blocked|denied|detected)/i
/** What a "403 Forbidden" says when it is about the browser. The last two are Cloudflare's and Akamai's. */
const ABOUT_BROWSER = /\b(headless|automated|bots?|your browser)\b|you have been blocked|Reference #\d/i
const MOST_REFUSAL_ELEMENTS = 600

function refusal(): 'refusal' | 'forbidden' | null {
  if (location.hostname === 'accounts.google.com' && location.pathname.endsWith('/signin/rejected')) return 'refusal'
  // The text of a large page takes long to get.
  if (document.getElementsByTagName('*').length > MOST_REFUSAL_ELEMENTS) return null
  const text = document.body?.innerText ?? ''
  if (text.length > MOST_WALL_CHARACTERS) return null
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  if (arrival?.responseStatus === 403) return REFUSAL.test(text) || ABOUT_BROWSER.test(text) ? 'refusal' : 'forbidden'
  return REFUSAL.test(text) && !queryDeep(TEXT_FIELD).some(isDisplayed) ? 'refusal' : null
}

function showsChallenge(): boolean {
  if (queryDeep(TOKEN).some((token) => (token as HTMLInputElement).value !== '')) return false
  return queryDeep('iframe').some((frame) => {
    const { src } = frame as HTMLIFrameElement
    const { bottom, height } = frame.getBoundingClientRect()
    const isInSight = bottom + scrollY > 0 && height > 0 && frame.checkVisibility({ visibilityProperty: true })
    return CHALLENGE.test(src) && !/size=invisible|checkbox-invisible/.test(src) && isInSight
  })
}

export function wall(): 'captcha' | 'sign_in' | 'code' | 'refusal' | 'forbidden' | null {
  const { username, password, totp } = signInFields()
  const isChallenged = showsChallenge()
  if (!isChallenged && password === undefined && totp === undefined) return refusal()
  const fields = queryDeep(TEXT_FIELD).filter(isDisplayed) as HTMLInputElement[]
  // A form is filled in first, since the answer to a challenge lapses.
  if (isChallenged && fields.every(({ value }) => value !== '')) return 'captcha'
  if (document.body.innerText.length > MOST_WALL_CHARACTERS) return null
  if (totp !== undefined) return 'code'
  // The site's search box is on every page.
  const own = fields.filter((field) => !enclosing(field, 'search, [role=search]'))
  return password !== undefined && own.length <= (username === undefined ? 1 : 2) ? 'sign_in' : null
}
