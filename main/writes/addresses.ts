/** Tells from an address whether a request to it signs in or may change something. */

import { decoded } from '#shared/text/address'
import { isAntiForgery, isCommand, isToken, signsIn, stakeOfName } from './names.ts'

const ID = /^\d+$|^(?=.*\d)[\w-]{8,}$|^[a-z]{1,5}[-_]?\d{2,}$/i
const NUMBERED = /(?<=[-_(])\d+\b/g
/** The parameters that name what to do, as opposed to what to look for. */
const COMMAND_PARAMETER = /^_?(do|action|act|cmd|command|op|operation|task|fn|method|call|intent)(\[\w*\])?$/i
const ARTICLES =
  /^(docs?|documentation|help|support|faq|wiki|blog|news|articles?|guides?|manual|reference|kb|tags?|topics?|search|src|blob|tree)$/i
const FILE = /\.(?!php|aspx?|jsp|do|action|cgi|html?)\w{2,5}$|^(download|export|attachment|raw|file)s?$/i
export const HIDDEN = '••••••'

export const isCommandParameter = (name: string): boolean => COMMAND_PARAMETER.test(name)

export const segmentsOf = (url: string): string[] =>
  URL.canParse(url) ? new URL(url).pathname.split('/').filter(Boolean).map(decoded) : []

/** The segments of the path that are not ids. */
export const namesIn = (url: string): string[] => segmentsOf(url).filter((segment) => !ID.test(segment))

export function pathWithoutIds(url: string): string {
  return `/${segmentsOf(url)
    .map((segment) => (ID.test(segment) ? '*' : segment.replace(NUMBERED, '*')))
    .join('/')}`
}

export function withoutTokens(url: string): string {
  const address = new URL(url)
  address.username = address.password = ''
  for (const name of new Set(address.searchParams.keys())) if (isToken(name)) address.searchParams.set(name, 'hidden')
  return address.href
}

export function isSignInAddress(url: string): boolean {
  if (!URL.canParse(url)) return false
  const commands = [...new URL(url).searchParams].flatMap(([name, value]) => (isCommandParameter(name) ? value : []))
  return [...namesIn(url).slice(-1), ...commands].some(signsIn)
}

/**
 * Whether opening it may change something: it holds an anti-forgery token, or a command with something to act on.
 * Opening `/pay` shows a form, whereas `/invoices/3/pay` may well make the payment, as `/pay` may when a script
 * requests it.
 */
export function isCommandAddress(url: string, { byScript = false } = {}): boolean {
  if (!/^https?:/.test(url) || !URL.canParse(url) || isSignInAddress(url)) return false
  const parameters = [...new URL(url).searchParams].filter(([, value]) => value !== '')
  const has = (test: (name: string) => boolean): boolean => parameters.some(([name]) => test(name))
  const [segments, names] = [segmentsOf(url), namesIn(url)]
  const last = names.at(-1) ?? ''
  // Signing in through another site has a nonce too, and a file's token only lets one read it.
  if (has((name) => name === 'client_id') || FILE.test(last)) return false
  // A list's filter often shares its form, and so its token, with a choice of bulk actions that is left at none.
  const isNoneChosen = parameters.some(([name, value]) => isCommandParameter(name) && value === '-1')
  if (has((name) => (isAntiForgery(name) && !isNoneChosen) || (!byScript && /^token$/i.test(name)))) return true
  const commands = parameters.flatMap(([name, value]) =>
    isCommandParameter(name)
      ? [value]
      : /^(\d+|true|yes|on)$/.test(value) && stakeOfName(name) === 'delete'
        ? [name]
        : [],
  )
  if (commands.some(isCommand)) return true
  if (names.some((name) => ARTICLES.test(name)) || !isCommand(last)) return false
  const hasSubject = names.length < segments.length || has((name) => /(^|_)id$/i.test(name))
  // `/orders/3/update` is as often the form as the change itself, and a script loads `/settings/transfer` as a screen.
  const stake = stakeOfName(last)
  if (!stake) return hasSubject && !/^(update|move|assign|confirm)\b/.test(last)
  return hasSubject || byScript || (stake === 'delete' && !last.includes('-'))
}
