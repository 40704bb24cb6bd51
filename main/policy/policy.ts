import { resolve } from 'node:path'
import type { RunSpec } from '#shared/runs'
import type { Activation } from './activation.ts'
import { consequenceOf } from './consequences.ts'

/** What an action puts at stake, as its definition sees it. */
export interface Stakes {
  /** The address that it opens. */
  opens?: string
  /** The files that it hands to the page. */
  files?: string[]
  /** The control that it sets off, or the dialog that it accepts. */
  activates?: Activation
  /** Why it is consequential whatever the page says. */
  consequence?: string
  /** What it types into a secret field. */
  secret?: string
}

export interface Proposal extends Stakes {
  changesPage: boolean
  pageUrl: string
}

export type Verdict = { kind: 'allow' } | { kind: 'ask' | 'refuse'; reason: string }

/** The one check before every action. It depends on the run's settings and the page, never on the decider's word. */
export class Policy {
  readonly #approve: RunSpec['approve']
  readonly #origins: string[]
  readonly #files: string[]

  constructor({
    approve,
    allowOrigins,
    allowFiles,
    url,
  }: Pick<RunSpec, 'approve' | 'allowOrigins' | 'allowFiles' | 'url'>) {
    this.#approve = approve
    this.#origins =
      allowOrigins.length > 0 ? [...new Set([url, ...allowOrigins].map((each) => new URL(each).origin))] : []
    this.#files = allowFiles.map((file) => resolve(file))
  }

  check(proposal: Proposal): Verdict {
    const refusal = this.#refusal(proposal)
    if (refusal) return { kind: 'refuse', reason: refusal }
    if (this.#approve === 'all') return { kind: 'allow' }
    const consequence = proposal.consequence ?? consequenceOf(proposal.activates ?? '')
    if (consequence) return { kind: 'ask', reason: consequence }
    return this.#approve === 'step' && proposal.changesPage
      ? { kind: 'ask', reason: 'This run asks before every step.' }
      : { kind: 'allow' }
  }

  #refusal({ opens, files = [], changesPage, pageUrl }: Proposal): string | undefined {
    if (opens !== undefined && !/^https?:|^about:blank$/.test(opens))
      return `Only web addresses can be opened, and ${opens} is not one.`
    const origin = new URL(opens ?? (changesPage && /^https?:/.test(pageUrl) ? pageUrl : 'about:blank')).origin
    if (this.#origins.length > 0 && origin !== 'null' && !this.#origins.includes(origin)) {
      return `This run may not act on ${origin}. Navigate to one of ${this.#origins.join(', ')}.`
    }
    const stranger = files.find((file) => !this.#files.includes(file))
    if (stranger === undefined) return undefined
    return `${stranger} was not given to this run. ${this.#files.length > 0 ? `It may upload ${this.#files.join(', ')}.` : 'It has no files.'}`
  }
}
