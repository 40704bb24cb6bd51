/** The words by which people and sites announce a secret, and the secrets that need no announcing. */

import { isCardNumber, type SpottedSecret } from '../secrets.ts'
import { secretsInAddresses } from './in-addresses.ts'

const LABELS = {
  password: `pass ?word|passwd|pwd?|pass ?code|pass ?phrase|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord
    hasł(?:o|em)|парол(?:ь|ем)|密码|密碼|パスワード|비밀번호`,
  code: `(?:verification|security|recovery|backup|scratch|one-time|2fa|sms) codes?|(?:recovery|scratch) (?:key|token)
    otp|cvv|cvc|pin|bestätigungscode|wiederherstellungscodes?|验证码`,
  token: `token|jeton|токен|令牌|トークン|토큰`,
  key: `(?:api|secret|private|access|set-?up|signing|app|this|the|your)[ -]?key|secret|(?:api-)?schlüssel|geheimnis|clé
    clave|chave|chiave|sleutel|klucz|ключ|密钥|シークレット`,
}
export type SecretKind = keyof typeof LABELS

const isKind = (name: string): name is SecretKind => name in LABELS
const groups = Object.entries(LABELS).map(([kind, words]) => `(?<${kind}>${words.replace(/\s*\n\s*/g, '|')})`)
/** Scripts without letter case put no spaces between words, so only letters with case make a word go on. */
const EDGE = '(?!(?<=[a-zà-ÿа-я])[a-zà-ÿа-я])'
const LABEL = new RegExp(`(?<!\\[)${EDGE}(?:${groups.join('|')})${EDGE}`, 'gi')

export interface Label {
  kind: SecretKind
  start: number
  end: number
}

export function labelsIn(text: string): Label[] {
  return [...text.replaceAll('_', ' ').matchAll(LABEL)].flatMap(({ 0: words, index, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? ''
    return isKind(kind) ? { kind, start: index, end: index + words.length } : []
  })
}

/**
 * The tokens of GitHub, GitLab, OpenAI and Anthropic, Stripe, Slack, npm and Google, a JSON Web Token, and a private
 * key.
 */
const KNOWN_FORM =
  /(?<![\w-])(?:(?:gh[pousr]_|github_pat_|glpat-|sk-(?=[\w-]{30})|[sr]k_(?:live|test)_|whsec_|xox[abprs]-|npm_(?=\w{36})|AIza)[\w-]{16,}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})|(?<=PRIVATE KEY-----\s)[\w+/=\s]{40,10000}(?=\s-----END)/g
const DIGIT_GROUPS = /\b\d{4}(?:[ -]?\d{2,6}){2,4}\b/g
const CARD = /\b((credit|debit|master)?card|visa|amex|(kredit)?karte|carte|tarjeta)\b/i

/** What is a secret by its form alone. */
export function secretsByForm(text: string): SpottedSecret[] {
  const cards = CARD.test(text) ? [...text.matchAll(DIGIT_GROUPS)].filter(([digits]) => isCardNumber(digits)) : []
  return [
    ...secretsInAddresses(text),
    ...Array.from(text.matchAll(KNOWN_FORM), ({ 0: value, index }) => ({ name: 'token', value, start: index })),
    ...cards.map(({ 0: value, index }) => ({ name: 'card', value, start: index })),
  ]
}

/** An e-mail address, a web address, a date, a file, a mask, a template or something that is hidden already. */
export const isSomethingElse = (word: string): boolean =>
  /^\S+@\S+\.[a-z]{2,}$|:\/\/|^www\.|^\d{1,4}[-./]\d\d?[-./]\d{1,4}|\.(csv|xlsx?|pdf|txt|com|org|net)$|[•*…]{3}|\{\{|^\[/i.test(
    word,
  )
