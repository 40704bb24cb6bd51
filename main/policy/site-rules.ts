import { siteOf } from '#main/accounts/sites'
import type { Boundary } from '#main/browser/workspace'
import type { RunSpec } from '#shared/model/runs'

const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f:]+\])$/

/** This machine has many names, so an address on it is known by its port. */
function serverOf({ hostname, host, port }: URL): string {
  return LOOPBACK.test(hostname) ? port : host
}

/** The sites that one run may visit. */
export class SiteRules implements Boundary {
  readonly allowedOrigins: readonly string[]
  readonly #ownServers: string[]
  readonly #asksBeforeLeaving: boolean
  readonly #trustedSites = new Set<string>()
  #holdsLogin = false

  /** `ownUrls` are the servers through which Wheelhouse and its browser are controlled. */
  constructor(spec: Pick<RunSpec, 'url' | 'allowOrigins' | 'asksBeforeLeaving' | 'approve'>, ownUrls: string[]) {
    const { url, allowOrigins } = spec
    const named = [url, ...allowOrigins].map((each) => new URL(each).origin)
    this.allowedOrigins = allowOrigins.length > 0 ? [...new Set(named)] : []
    this.#ownServers = ownUrls.map((each) => serverOf(new URL(each)))
    this.#asksBeforeLeaving = spec.asksBeforeLeaving && spec.approve !== 'all'
    this.trust(...named)
  }

  /** Marks sites that the operator has chosen, which the run may visit without asking. */
  trust(...urls: string[]): void {
    for (const url of urls) if (/^https?:/.test(url)) this.#trustedSites.add(siteOf(url))
  }

  /** Notes that the run is signed in somewhere, and so has something to lose on an unrelated site. */
  holdLogin(): void {
    this.#holdsLogin = true
  }

  whyBlocked(url: string): string | undefined {
    if (url === '' || /^about:blank(?:[?#]|$)/.test(url)) return undefined
    // A blob has the origin of the page that made it.
    const origin = URL.canParse(url) ? new URL(url).origin : ''
    if (!/^https?:/.test(origin))
      return `Only web addresses are open to the agent, and a ${url.split(':', 1)[0]}: address is not one.`
    if (this.#ownServers.includes(serverOf(new URL(origin))))
      return `${origin} is Wheelhouse's own address, which is closed to the agent.`
    if (this.allowedOrigins.length === 0 || this.allowedOrigins.includes(origin)) return undefined
    return `This run may not visit ${origin}. It is kept to ${this.allowedOrigins.join(', ')}.`
  }

  blocksSendingTo(url: string): boolean {
    return this.allowedOrigins.length > 0 && !this.allowedOrigins.includes(new URL(url).origin.replace(/^ws/, 'http'))
  }

  whyNotSent(origin: string): string {
    return `Nothing was sent to ${origin}, which this run may not visit or send to. If the app needs it, add it to the run's allowed sites: --allow-origin ${origin}`
  }

  /**
   * Whether this site is unrelated to those that the operator chose. A run that is signed in asks before it goes there.
   */
  isUnrelatedSite(url: string): boolean {
    return this.#asksBeforeLeaving && /^https?:/.test(url) && !this.#trustedSites.has(siteOf(url))
  }

  isDeparture(url: string): boolean {
    return this.#holdsLogin && this.isUnrelatedSite(url)
  }

  whyMustAsk(url: string): string | undefined {
    if (!this.isDeparture(url)) return undefined
    return `This run is signed in, and ${url} is on an unrelated site. It can go there by navigate, which asks the operator.`
  }
}
