/** Reads the signs of success or failure in the body of a response. */

import { jsonIn } from './fields.ts'

const MOST_KEYS = 30
const ERRORS = /^(errors?|error_?(message|msg|code)|exception|fault)$/i
const FLAG = /^(ok|success|succeeded|saved|valid)$/i
const STATUS = /^(status|result|type|event)$/i
const GOOD = /^(ok|success|succeeded)$/i
const BAD = /^(error|fail|failed|failure|refused|rejected|invalid)$/i
const MESSAGE = /^(message|msg|detail|title|reason|error\w*)$/i
const ENVELOPE = /^(result|response|data|json|d)$/
const DEEPEST_ENVELOPE = 4
const REDIRECT = /^redirect_?(to|ur[il])?$/i

export interface Body {
  /** For JSON, its keys. A status that says "ok" is listed with its value. */
  shape?: string[]
  isRefusal?: boolean
  /** What it says is wrong, if anything is. */
  complaint?: string
  asksToSignIn?: boolean
  /** The address to which it sends the page's script on. */
  redirect?: string
}

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : []

const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && entriesOf(value).length === 0)

function firstText(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'string') return value
  const entries = depth > 4 ? [] : entriesOf(value).slice(0, MOST_KEYS)
  const worded = entries.filter(([key]) => MESSAGE.test(key))
  return (worded.length > 0 || depth === 0 ? worded : entries)
    .map(([, inner]) => firstText(inner, depth + 1))
    .find(Boolean)
}

const saysNo = ([key, value]: [string, unknown]): boolean =>
  (ERRORS.test(key) && !isEmpty(value)) || (FLAG.test(key) && value === false)

/**
 * A response and the objects that it merely wraps. An object with an id is a record, whose fields say nothing about
 * success.
 */
function unwrapped(answer: unknown, depth = 0): unknown[] {
  const inner = entriesOf(answer).filter(
    ([key, value]) => key === 'payload' || (ENVELOPE.test(key) && !entriesOf(value).some(([name]) => name === 'id')),
  )
  return [answer, ...(depth < DEEPEST_ENVELOPE ? inner.flatMap(([, value]) => unwrapped(value, depth + 1)) : [])]
}

/** React's server actions answer in numbered lines of JSON. */
function rowsIn(text: string): unknown[] | undefined {
  return /^\w{1,4}:[[{"]/.test(text) ? text.split('\n').map((row) => jsonIn(row.replace(/^\w+:/, ''))) : undefined
}

export function readBody(text: string | undefined): Body {
  if (text === undefined) return {}
  const json = jsonIn(text) ?? rowsIn(text)
  if (json === undefined) {
    const passwords = text.match(/<input\b[^>]{0,500}type=["']?password/gi)?.length ?? 0
    return {
      asksToSignIn: passwords === 1 && isSignInText(text),
      complaint: /^[^<]{1,300}$/.test(text) ? text : undefined,
    }
  }
  // A batch is answered by a list.
  const answers = (Array.isArray(json) ? json : [json]).flatMap((each) => unwrapped(each))
  const top = answers.flatMap(entriesOf)
  // GraphQL puts what a mutation has to say under that mutation's name.
  const ofMutations = top
    .flatMap(([key, data]) => (key === 'data' ? entriesOf(data) : []))
    .flatMap(([, each]) => entriesOf(each))
  const isRecord = top.some(([key]) => key === 'id')
  const refusal =
    top.find(
      (entry) =>
        saysNo(entry) || (STATUS.test(entry[0]) && BAD.test(String(entry[1])) && !(isRecord && entry[0] === 'status')),
    ) ?? ofMutations.find(([key, value]) => saysNo([key.replace(/^user(?=Errors$)/, ''), value]))
  const keys = Array.isArray(json) ? [] : entriesOf(json).slice(0, MOST_KEYS)
  const [, redirect] = keys.find(([key]) => REDIRECT.test(key)) ?? []
  return {
    redirect: typeof redirect === 'string' && redirect !== '' ? redirect : undefined,
    shape: [
      ...new Set(
        keys.map(([key, value]) =>
          STATUS.test(key) && GOOD.test(String(value)) ? `${key}=${String(value)}` : key.replace(/\d+/g, '*'),
        ),
      ),
    ],
    isRefusal: refusal !== undefined,
    complaint: answers.map((each) => firstText(each)).find(Boolean) ?? firstText(refusal?.[1], 1),
  }
}

/** A page that merely has a field for a password has many others beside it, or neither a name nor a word of signing in. */
function isSignInText(html: string): boolean {
  const fields = html.match(/<(textarea|select)\b|<input\b(?![^>]{0,500}type=["']?(hidden|checkbox|submit|search))/gi)
  const count = fields?.length ?? 0
  return count <= 3 && (count > 1 || /(log|sign).?(in|on)\b|current-password/i.test(html))
}
