import type { LinkedProcedure } from '#shared/model/routines'
import { inputsOf, type RunSource, type RunSpec } from '#shared/model/runs'
import { isRandom, REDACTED, replaceSecrets, type SpottedSecret } from '#shared/secrets'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import { secretsInGoal } from '#shared/secrets/in-goals'
import { originOf } from '#shared/text/address'
import { foldName } from '#shared/text/names'
import type { Placeholder } from './placeholders.ts'
import { Redactor } from './redactor.ts'
import { isDistinctive } from './scrub.ts'
import { asksToScanKey, secretsShownIn } from './shown-secrets.ts'

type Request = {
  spec: Pick<RunSpec, 'goal' | 'url' | 'fleet'> & RunSource
  procedure?: LinkedProcedure
  env?: Record<string, string>
  secrets?: string[]
}

const MOST_FROM_A_PAGE = 100
/** The password of an address or a value in its query, which has been hidden or has a placeholder. */
const HIDDEN_IN_ADDRESS =
  /(?<=[?&#;]([\w.-]+)=|:\/\/(?:[^/?#:@]*:)?)(?:\[secret\]|%5Bsecret%5D|\{\{secret:[^{}]*\}\})/gi

const pageOf = (url: string): string => (URL.canParse(url) ? originOf(url) + new URL(url).pathname : url)

/** A secret that a decider can type by its placeholder, and cannot see. */
export interface HeldSecret {
  placeholder: string
  value: string
  /** `given`: by the operator, in a goal or a message. `shown`: by a site. `new_password`: made for an account. */
  source: 'given' | 'shown' | 'new_password'
  /** The page that showed it, or on which the run began. */
  origin: string
  /** The origin of the link that it was part of. */
  opens?: string
  /** The account whose password it is to become, once the site has accepted it. */
  replacesIn?: string
}

/** The secrets that come into one run by any other way than an account. They are kept in memory alone. */
export class RunSecrets {
  /** The redactor for all that is written or shown. It also knows what the decider has typed. */
  readonly redactor: Redactor
  /**
   * The redactor for what the decider is told. A password that it made up itself is no secret from it, and it may need
   * it again.
   */
  readonly withheld: Redactor
  /** A page has asked for a picture to be scanned, which holds a key that the redactor may not know. */
  hasMetKeyPicture = false
  /** Whether secrets can be stored in an account. On a worker they cannot, since its vault is deleted with its job. */
  canBeKept = true
  /** Hears of those that a page has shown for the first time, but for a card's number and the keys in links. */
  onShown: ((values: string[]) => void) | undefined
  readonly #held = new Map<string, HeldSecret>()
  readonly #used = new WeakSet<HeldSecret>()
  /** By the page and the parameter, and for what the operator gave, by the origin and the parameter. */
  readonly #inAddresses = new Map<string, string>()
  readonly #startOrigin: string

  constructor(engineWide: Redactor, startOrigin: string) {
    this.#startOrigin = startOrigin
    this.withheld = new Redactor(engineWide, { hidesKeysInAddresses: true })
    this.redactor = new Redactor(this.withheld)
  }

  /** Must be called before anything of the run is written. */
  static of(engineWide: Redactor, { spec, procedure, env = {}, secrets: known = [] }: Request): RunSecrets {
    const secrets = new RunSecrets(engineWide, originOf(spec.url))
    secrets.canBeKept = !spec.fleet
    const values = inputsOf(spec)
    for (const { name, secret } of procedure?.parameters ?? [])
      if (secret && values[name]) secrets.#hold({ name, value: values[name] }, 'given', secrets.#startOrigin)
    for (const { name, secret, default: value } of procedure?.called?.flatMap((each) => each.procedure.parameters) ??
      []) {
      if (secret && value) secrets.#hold({ name, value }, 'given', secrets.#startOrigin)
      if (value) secrets.takeAddress(value, { isGiven: true })
    }
    for (const text of [spec.url, ...Object.values(env), ...Object.values(values)])
      secrets.takeAddress(text, { isGiven: true })
    if (spec.kind !== 'routine') secrets.takeGiven(spec.goal)
    for (const secret of known) secrets.redactor.add(secret)
    return secrets
  }

  get all(): string[] {
    return [...this.withheld.secrets, ...this.redactor.secrets]
  }

  /** Learns the secrets in a goal or a message, and returns it as a decider is to read it. */
  takeGiven(text: string): string {
    for (const [address] of text.matchAll(/https?:\/\/\S+/g)) this.takeAddress(address, { isGiven: true })
    const earlier = this.withheld.secrets
      .filter((value) => isDistinctive(value) && text.includes(value))
      .map((value) => ({ name: 'secret', value, start: text.indexOf(value) }))
    return replaceSecrets(text, [...secretsInGoal(text), ...earlier], (secret) =>
      // An account's secret gets no placeholder here, so that it stays bound to the account's origins.
      this.#isAnothers(secret.value) ? REDACTED : this.#hold(secret, 'given', this.#startOrigin).placeholder,
    )
  }

  /** What a routine is to keep in place of a password that the decider has spelt out. */
  nameTyped(password: string, origin: string): string {
    return this.#hold({ name: 'password', value: password }, 'given', origin, { isWithheld: false }).placeholder
  }

  /** Holds a password that was made for an account, and returns its placeholder. */
  takeMade(account: string, value: string, origin: string, { isChange }: { isChange: boolean }): string {
    const placeholder = `{{secret:${foldName(account)}.new_password}}`
    this.#held.set(placeholder, {
      placeholder,
      value,
      source: 'new_password',
      origin,
      replacesIn: isChange ? account : undefined,
    })
    this.withheld.add(value)
    return placeholder
  }

  hasMade(account: string): boolean {
    return this.#held.has(`{{secret:${foldName(account)}.new_password}}`)
  }

  noteChanged(account: string): void {
    for (const secret of this.#held.values()) if (secret.replacesIn === account) secret.replacesIn = undefined
  }

  takeAddress(url: string, { isGiven = false } = {}): void {
    for (const { name, value } of secretsInAddresses(url)) {
      this.#inAddresses.set(`${isGiven ? originOf(url) : pageOf(url)} ${name}`, value)
      // A word is hidden in the address alone.
      if (isDistinctive(value)) this.withheld.add(value)
    }
  }

  /** Puts back what was hidden in an address, if this run has seen it there. */
  fillAddress(url: string): string {
    const address = url.replace(HIDDEN_IN_ADDRESS, 'hidden')
    return url.replace(HIDDEN_IN_ADDRESS, (hidden, name: string = 'password') => {
      const seenAt = (place: string): string | undefined => this.#inAddresses.get(`${place} ${name}`)
      const held = this.#held.get(hidden)
      if (held?.opens === originOf(address)) return held.value
      return seenAt(pageOf(address)) ?? seenAt(originOf(address)) ?? hidden
    })
  }

  /** Learns the secrets in a page's text, and returns them. */
  takeShown(text: string, origin: string): HeldSecret[] {
    this.hasMetKeyPicture ||= asksToScanKey(text)
    const known = new Set(Array.from(this.#held.values(), ({ value }) => value))
    const found = secretsShownIn(text)
      .slice(0, MOST_FROM_A_PAGE)
      .filter(({ value }) => !this.#isAnothers(value))
    const held = found.map((secret) => this.#hold(secret, 'shown', origin))
    const inLinks = found.length > 0 ? secretsInAddresses(text).map(({ value }) => value) : []
    const news = found.filter(({ name, value }) => name !== 'card' && !known.has(value) && !inLinks.includes(value))
    if (news.length > 0) this.onShown?.([...new Set(news.map(({ value }) => value))])
    return held
  }

  /** For a script, which passes on what it reads. Text that is a link is taken to be on a page of that origin. */
  withPlaceholders(text: string, origin: string): string {
    const isLink = /^(https?:\/|[/?])\S*$/.test(text) && URL.canParse(text, origin)
    const held = this.takeShown(text, origin)
    if (isLink) for (const secret of held) secret.opens = new URL(text, origin).origin
    const whole = [...this.#held.values()].filter(({ value, source }) => source === 'shown' && text.includes(value))
    const spans = whole.map(({ placeholder: name, value }) => ({ name, value, start: text.indexOf(value) }))
    return replaceSecrets(text, spans, ({ name }) => name)
  }

  find({ name, field }: Placeholder): HeldSecret | undefined {
    return this.#held.get(`{{secret:${foldName(name)}.${field}}}`)
  }

  /** Frees a shown secret's name for the next of its kind, so that a routine's step takes each row's own token. */
  noteUsed(secret: HeldSecret): void {
    if (secret.source === 'shown') this.#used.add(secret)
  }

  #isAnothers(value: string): boolean {
    return this.withheld.root.text(value) !== value
  }

  #hold(
    { name, value }: Pick<SpottedSecret, 'name' | 'value'>,
    source: HeldSecret['source'],
    origin: string,
    { isWithheld = true } = {},
  ): HeldSecret {
    const known = [...this.#held.values()].find((each) => each.value === value)
    if (known) return known
    for (let number = 1; ; number++) {
      const placeholder = `{{secret:${foldName(name)}${number > 1 ? `_${number}` : ''}.${source}}}`
      const holder = this.#held.get(placeholder)
      if (holder && !this.#used.has(holder)) continue
      const secret = { placeholder, value, source, origin }
      this.#held.set(placeholder, secret)
      ;(isWithheld ? this.withheld : this.redactor).add(value, { wholeOnly: source === 'shown' && !isRandom(value) })
      return secret
    }
  }
}
