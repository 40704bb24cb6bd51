import { resolve } from 'node:path'
import { siteOf } from '#main/accounts/sites'
import type { ApprovalMode } from '#shared/model/approvals'
import type { RunSpec } from '#shared/model/runs'
import type { TaughtWrite } from '#shared/model/runs/writes'
import { originOf } from '#shared/text/address'
import type { SiteRules } from './site-rules.ts'
import type { Button, StandingApprovals } from './standing-approvals.ts'

export const MARKED = 'This step is marked to ask.'

/** What an action puts at stake, as its definition sees it. */
export interface Stakes {
  /** The address that it opens. */
  opens?: string
  /** The files that it hands to the page. */
  files?: string[]
  /** Those of them that the run has downloaded itself. */
  downloads?: string[]
  /** The label of the control that it activates, or the text of the dialog that it accepts. */
  control?: string
  /** The address to which that control leads. */
  leadsTo?: string
  /** Why it has consequences that no request would show. */
  consequence?: string
  /** What it types into a secret field. */
  secret?: string
  /** The action fills in a stored credential. */
  signsIn?: boolean
  /** The account in which it stores something. */
  changesAccount?: string
  /** The action puts the clipboard's content into the page. */
  pastes?: boolean
  /** Set if the action runs a script. `restart` means that a script which has acted before starts over. */
  script?: 'start' | 'restart' | 'continue'
}

/** What a routine adds to the policy's knowledge of one of its steps. */
export interface Terms {
  /** What an approval can be remembered for. */
  routine?: Button['routine']
  /** A model found the target, so no earlier approval covers it. */
  isHealed?: boolean
  /** Why it may be the wrong target. */
  suspicion?: string
  /** What it wrote when it was taught. Undefined when there is no record. */
  taught?: TaughtWrite[]
}

export interface Proposal extends Stakes, Terms {
  changesPage: boolean
  pageUrl: string
  /** The origin of the frame in which the action acts. */
  origin: string
  /** The decider calls it consequential, or its step is marked to ask. */
  isFlagged: boolean
  /** The clipboard is the person's own, or a secret could have been copied to it. */
  isClipboardPrivate: boolean
}

/** What the operator is asked. */
export interface Question {
  reason: string
  /** What "always" would approve. */
  button?: Button
  /** An address on the unrelated site that a yes lets the run visit. */
  leavesFor?: string
  /** The login for which "always" would grant scripts. */
  scriptsFor?: { login: string; origin: string }
}

export type Verdict = { refusal: string } | { consequence: string | null; question: Question | null }

export interface Rules extends Pick<RunSpec, 'allowFiles' | 'client'> {
  /** A function, since the mode can change when the run signs in. */
  approvalMode: () => ApprovalMode
  /** The question to ask before a script runs on the current page, if any. */
  scriptQuestion?: () => Question | null
}

/** The check before every action. What the action then sends is decided on later, when the request shows what that is. */
export class Policy {
  readonly #rules: Rules
  readonly #files: string[]
  readonly #siteRules: SiteRules
  readonly #standing: Pick<StandingApprovals, 'covers'>

  constructor(rules: Rules, siteRules: SiteRules, standing: Pick<StandingApprovals, 'covers'>) {
    this.#rules = rules
    this.#files = rules.allowFiles.map((file) => resolve(file))
    this.#siteRules = siteRules
    this.#standing = standing
  }

  get approvalMode(): ApprovalMode {
    return this.#rules.approvalMode()
  }

  check(proposal: Proposal): Verdict {
    const refusal = this.#refusal(proposal)
    if (refusal) return { refusal }
    if (proposal.script) return { consequence: null, question: this.#scriptQuestion(proposal.script) }
    if (proposal.suspicion && this.approvalMode === 'all') return { refusal: `Nothing was done: ${proposal.suspicion}` }
    // A marked step that is known to write is asked about at its write instead, where the question can show what it
    // sends.
    const asksNow = proposal.isFlagged && !proposal.taught?.length
    const flag = proposal.routine ? MARKED : 'The agent says that this has consequences.'
    const consequence = proposal.consequence ?? (asksNow ? flag : null)
    // The operator has not chosen the files of a limited client's run.
    if (proposal.files && this.#rules.client?.isLimited)
      return { consequence, question: { reason: `It uploads ${proposal.files.join(', ')} from this computer.` } }
    if (proposal.changesAccount && this.#rules.client?.isLimited)
      return {
        consequence,
        question: { reason: consequence ?? `It stores a secret in the account "${proposal.changesAccount}".` },
      }
    return { consequence, question: this.approvalMode === 'all' ? null : this.#question(proposal, consequence) }
  }

  #scriptQuestion(stage: Stakes['script']): Question | null {
    const question = this.#rules.scriptQuestion?.() ?? null
    if (stage !== 'restart') return question
    const warning = 'This script has acted before. It starts from its first line, so it may do things twice.'
    return { ...question, reason: [warning, question?.reason].filter(Boolean).join(' ') }
  }

  #refusal({ opens, origin, files = [], downloads = [], pastes, isClipboardPrivate }: Proposal): string | undefined {
    // A sandboxed frame has no origin of its own, and was let in by its address.
    const blocked = this.#siteRules.whyBlocked(opens ?? (/^https?:/.test(origin) ? origin : ''))
    if (blocked) return blocked
    if (pastes && isClipboardPrivate) return 'Nothing was pasted: the clipboard could hold a secret. Use type.'
    const forbiddenFile = files.find((file) => !this.#files.includes(file) && !downloads.includes(file))
    if (forbiddenFile === undefined) return undefined
    return `${forbiddenFile} was not given to this run. ${this.#files.length > 0 ? `It may upload ${this.#files.join(', ')}.` : 'It has no files.'}`
  }

  #question(proposal: Proposal, consequence: string | null): Question | null {
    const departure = this.#whyMustAsk(proposal)
    if (departure) return { ...departure, reason: [consequence, departure.reason].filter(Boolean).join(' ') }
    if (proposal.suspicion) return { reason: [proposal.suspicion, consequence].filter(Boolean).join(' ') }
    if (this.approvalMode === 'step' && proposal.changesPage)
      return { reason: consequence ?? 'This run asks before every step.' }
    if (!consequence) return null
    const { opens, origin, pageUrl, routine, isHealed } = proposal
    if (isHealed) return { reason: `${consequence} The target has changed, and a model chose this one.` }
    const control = proposal.control || (routine && (opens ?? 'this step'))
    const site = routine && origin === 'null' ? originOf(pageUrl) : origin
    if (!control || !/^https?:/.test(site)) return { reason: consequence }
    const button = { origin: site, control, reason: consequence, routine }
    return this.#standing.covers(button) ? null : { reason: consequence, button }
  }

  #whyMustAsk({ opens, leadsTo, signsIn, pageUrl }: Proposal): Question | undefined {
    if (signsIn && this.#siteRules.isUnrelatedSite(pageUrl))
      return { reason: `It signs in to ${siteOf(pageUrl)}, where this run did not start.`, leavesFor: pageUrl }
    const url = opens ?? leadsTo
    if (!url || !this.#siteRules.isDeparture(url) || this.#siteRules.whyBlocked(url)) return undefined
    return { reason: `This run is signed in, and this takes it to ${siteOf(url)}, an unrelated site.`, leavesFor: url }
  }
}
