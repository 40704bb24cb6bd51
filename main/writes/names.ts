/** What the names in a site's code give away. They are English whatever the language of its pages. */

import { Words } from '#main/policy/words'
import type { Stake } from '#shared/model/runs/writes'

/** `deleteUser.php` is `delete user`. */
function wordsOfName(name: string): string[] {
  return name
    .replace(/\.(php|aspx?|jsp|do|action|cgi|html?|json)$/i, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
}

const anyOf = (words: string): RegExp => new RegExp(`\\b(${words.trim().split(/\s+/).join('|')})\\b`)

const STAKES: [Stake, verbs: RegExp, things: RegExp][] = [
  [
    'pay',
    anyOf('pay buy charge refund donate withdraw transfer'),
    anyOf('payments? payouts? transfers checkout iban card.number cvc cvv'),
  ],
  ['delete', anyOf('delete del remove destroy erase purge revoke deactivate terminate unsubscribe'), anyOf('trash')],
  [
    'grant',
    anyOf('grant approve promote invite authori[sz]e'),
    anyOf('permissions? acl roles? access admin superuser staff collaborat\\w+ members? groups tokens? password'),
  ],
  ['publish', anyOf('publish merge deploy'), anyOf('comments? replies releases?')],
  ['send', anyOf('send resend sendmail'), anyOf('messages? mail bcc recipients?')],
]
const OTHER_COMMANDS = anyOf(`save update set toggle archive restore revert undo close reopen cancel mark enable disable
  activate reject accept confirm vote like follow unfollow subscribe assign move ship reset block ban`)
/** Removing or setting one of these loses nothing. */
const DISPLAY_SETTINGS = anyOf('filters? sort search view tab language lang locale theme')

const ANTI_FORGERY = /csrf|xsrf|nonce|sectok|sesskey|authenticity|verificationtoken|^_token$/i
const TOKEN =
  /token|signature|^__(viewstate|eventvalidation)|idempoten|timestamp|(request|mutation|trace|sess(ion)?).?id$|^(_|ts|sig|sid|auth|jwt)$/i
const SECRET = /pass(word|wd|phrase|code)?\d?$|pwd|secret|api.?key|private.?key|^(pin|otp|cvc|cvv)$/i
const SIGNS_IN = /^(\w+ )?((log|sign) ?(in|on|out)|log ?off|authenticate)( \w+)?$/
const MAY_SIGN_IN = anyOf('sessions? auth sso token password identifier challenge two.factor otp totp mfa 2fa')
const OWN_SETTINGS = anyOf('settings? preferences profile security')
/** `listCards` reads, and `listItem` puts one up for sale. */
const READS = /^((get|fetch|find|query)\b|search|preview|suggest|lookup|autocomplete|typeahead|list( .*s)?$)/
/** Not `next`, which also names a form's next stage, or the address to go on to. */
const PAGE = /\b(page[dr]?|paging|pagenum|pageno|offset|cursor)\b|^(p|pg|start|start (row|index|at)|skip|after|from)$/
const VIEW = /\b(search|filters?|sort\w*|order ?by)\b|^(limit|size|length|count|rows|take|dir|direction|draw)$/
const READING_SEGMENT =
  /(search|preview|suggest(ions)?|lookup|autocomplete|typeahead|redirect|heartbeat|keepalive|longpoll)$/

export const isAntiForgery = (name: string): boolean => ANTI_FORGERY.test(name)
/** Whether the field is a token, which differs on each try and says nothing about the change. */
export const isToken = (name: string): boolean => ANTI_FORGERY.test(name) || TOKEN.test(name)
export const isSearchTerm = (name: string): boolean => /^(q|s|query|search.*|terms?|keywords?|filter)$/i.test(name)
export const isSecret = (name: string): boolean => SECRET.test(name)

export const signsIn = (name: string): boolean => SIGNS_IN.test(wordsOfName(name).join(' '))
/** These are used for other things too, so they count only for a form that has the shape of a sign-in. */
export const maySignIn = (name: string): boolean => signsIn(name) || MAY_SIGN_IN.test(wordsOfName(name).join(' '))

export const isSettings = (name: string): boolean => OWN_SETTINGS.test(wordsOfName(name).join(' '))

/** The stake of a verb in the name. With `byThings`, nouns count too, as in `/permissions`. */
export function stakeOfName(name: string, { byThings = false } = {}): Stake | undefined {
  const words = wordsOfName(name).join(' ')
  if (DISPLAY_SETTINGS.test(words)) return undefined
  const found = STAKES.find(([, verbs, things]) => verbs.test(words) || (byThings && things.test(words)))?.[0]
  return found ?? (!words.includes(' ') && new Words(words).has('delete') && words !== 'trash' ? 'delete' : undefined)
}

/** Whether the name is a command. One of more than two words is taken for the title of an article. */
export function isCommand(name: string): boolean {
  const words = wordsOfName(name)
  const text = words.join(' ')
  return (
    words.length <= 2 && !DISPLAY_SETTINGS.test(text) && (stakeOfName(name) !== undefined || OTHER_COMMANDS.test(text))
  )
}

const changesNothing = (words: string[]): boolean =>
  !words.some((word) => isCommand(word) || /^(create|add|new|or|and|saved|replace|for)$/.test(word))

/** Whether any word of the name is one of changing something. */
export const commandsChange = (name: string): boolean => !changesNothing(wordsOfName(name))

/** Whether a field says which rows of a list are wanted. A form that posts back to itself names its pager's button. */
export function namesPage(name: string, value: string): boolean {
  const words = wordsOfName(name).join(' ')
  return (
    PAGE.test(words) ||
    (/^(eventtarget|eventargument|action|nav|go)$/.test(words) && PAGE.test(wordsOfName(value).join(' ')))
  )
}

/** Whether a field says only how a list is shown: its order, its filter or the size of its pages. */
export const namesView = (name: string): boolean => VIEW.test(wordsOfName(name).join(' '))

/** Whether an operation's name says that it only reads, as `getOrders` does and `getOrCreate` does not. */
export function operationReads(operation: string): boolean {
  const words = wordsOfName(operation)
  return READS.test(words.join(' ')) && changesNothing(words)
}

/** Whether a path's last segment says that it only reads. `/getOrders` is a call, whereas `/get-started` is a form. */
export function pathSegmentReads(name: string): boolean {
  const words = wordsOfName(name)
  const isCall = /^[a-z]+[A-Z]/.test(name)
  return (isCall && operationReads(name)) || (READING_SEGMENT.test(words.at(-1) ?? '') && changesNothing(words))
}
