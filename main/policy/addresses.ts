/** What an address says that a request for it would do. */

import { wordsOfMarkup } from './markup.ts'
import type { Deed } from './vocabulary/language.ts'
import { Words } from './words.ts'

const VERBS: [Deed, RegExp][] = [
  ['pay', /^(pay|buy|charge|refund|donate|withdraw|transfer|place order|confirm (order|payment))\b/],
  [
    'delete',
    /^(delete|del|remove|destroy|erase|purge|revoke|deactivate|terminate|unsubscribe|opt ?out|cancel|close account)\b/,
  ],
  ['grant', /^(grant|approve|promote|make (admin|owner)|accept invit\w+|add (member|user|collaborator))\b/],
  ['publish', /^(publish|merge|deploy)\b/],
  ['send', /^(send|resend|sendmail)\b/],
]
/** Posting to one of these does the deed, where opening it only shows a list or a form. */
const COLLECTIONS: [Deed, RegExp][] = [
  ['pay', /^(payments?|purchases?|charges|transfers|donations?|payouts?)$/],
  ['grant', /^(permissions?|acl|grants|authori[sz]e|consent|collaborat\w+|members|invit\w+|tokens)$/],
  ['publish', /^(comments?|replies|reply|posts|share)$/],
  ['send', /^(messages?|contact|compose|mail|feedback)$/],
]
const READING =
  /^(docs?|documentation|help|support|faq|wiki|blog|news|articles?|guides?|manual|reference|kb|questions|tags?|topics?|search|src|blob|tree)$/i
/** The parameters that name what to do, as opposed to what to look for. */
export const COMMAND_PARAMETER = /^_?(do|action|act|cmd|command|op|operation|task|fn|method|mode|intent)\b/i
const PROOF_PARAMETER = /token|nonce|csrf|sectok|sesskey|^(sig|signature|key|hash|confirm\w*|amount)$/i
const TRIFLE = /\b(filters?|sort|search|cart|basket|code|otp)\b/
const IDENTIFIER = /^\d+$|^(?=.*\d)[\w-]{8,}$/

function decoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** The deed of a name such as `delete` or `deleteUser.php`. A longer one is the title of an article. */
export function deedOfName(name: string): Deed | undefined {
  const words = wordsOfMarkup(name.normalize('NFKC').replace(/\.\w{2,4}$/, '')).trim()
  const parts = words.split(' ')
  if (parts.length > 2 || TRIFLE.test(words)) return undefined
  const known = VERBS.find(([, verb]) => verb.test(words) || verb.test(parts.at(-1) ?? ''))?.[0]
  return known ?? (parts.length === 1 && new Words(words).has('delete') && words !== 'trash' ? 'delete' : undefined)
}

export class Address {
  readonly #segments: string[]
  readonly #parameters: [string, string][]

  constructor(address: string) {
    const url = URL.canParse(address) ? new URL(address) : new URL('about:blank')
    // A single-page app keeps its own path and query after the hash.
    const [route = '', query = ''] = /^#!?\//.test(url.hash) ? url.hash.split('?') : []
    this.#segments = `${url.pathname}/${route}`
      .split('/')
      .filter((each) => !/^(#!?)?$/.test(each))
      .map(decoded)
    this.#parameters = [...url.searchParams, ...new URLSearchParams(query)]
  }

  /** It carries what a server asks for before it acts, such as a token. */
  get hasProof(): boolean {
    return this.#parameters.some(([name]) => PROOF_PARAMETER.test(name))
  }

  get hasQuery(): boolean {
    return this.#parameters.length > 0
  }

  get isForReading(): boolean {
    return !this.hasProof && this.#segments.some((segment) => READING.test(segment))
  }

  get cancels(): boolean {
    return this.#segments.at(-1) === 'cancel'
  }

  get #commandedDeed(): Deed | undefined {
    const names = this.#parameters.flatMap(([name, value]) =>
      COMMAND_PARAMETER.test(name) ? [value, name] : /^(\d*|true|yes|on)$/.test(value) || this.hasProof ? [name] : [],
    )
    return names.map(deedOfName).find(Boolean)
  }

  /** The last part of the path that is not an identifier. */
  get #last(): { name: string; hasSubject: boolean } {
    const names = this.#segments.filter((segment) => !IDENTIFIER.test(segment) && !/^confirm$/.test(segment))
    return {
      name: names.at(-1) ?? '',
      hasSubject: names.length < this.#segments.length || this.#parameters.some(([name]) => /(^|_)id$/i.test(name)),
    }
  }

  /** Opening `/pay` shows a form. With a token, or with the number of a thing, it may well be the deed itself. */
  get deedOfOpening(): Deed | undefined {
    const { name, hasSubject } = this.#last
    if (this.#commandedDeed || this.isForReading) return this.#commandedDeed
    if (this.hasProof) return this.#segments.map(deedOfName).findLast(Boolean)
    const deed = deedOfName(name) ?? (deedOfName(this.#segments.at(-2) ?? '') === 'delete' ? 'delete' : undefined)
    return hasSubject || (deed === 'delete' && (this.hasQuery || !name.includes('-'))) ? deed : undefined
  }

  get deedOfPosting(): Deed | undefined {
    const { name } = this.#last
    return this.#commandedDeed ?? deedOfName(name) ?? COLLECTIONS.find(([, noun]) => noun.test(name))?.[0]
  }
}
