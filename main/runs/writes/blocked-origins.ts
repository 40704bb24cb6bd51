import type { Outgoing } from '#main/browser/network/outbox'
import type { Workspace } from '#main/browser/workspace'
import type { SiteRules } from '#main/policy/site-rules'
import type { Redactor } from '#main/secrets/redactor'
import { withoutTokens } from '#main/writes/addresses'
import { WriteFailure } from '#main/writes/failure'
import { fieldsOf } from '#main/writes/fields'
import { kindOf } from '#main/writes/kind'
import { inspect } from '#main/writes/sorting'
import { valuesOf } from '#main/writes/values'
import type { WriteCauses } from './write-causes.ts'
import type { WriteRecord } from './write-record.ts'

export interface BlockedOriginsOptions {
  siteRules: SiteRules
  redactor: Redactor
  causes: WriteCauses
  record: WriteRecord
  onRejected(failure: WriteFailure): void
}

/** Decides on what a page sends to an origin that its run may not visit. No approval lets a write go there. */
export class BlockedOrigins {
  readonly #options: BlockedOriginsOptions
  readonly #listed = new Set<string>()
  /** By origin. One that the decider has been told is empty. */
  readonly #warnings = new Map<string, string>()

  constructor(options: BlockedOriginsOptions) {
    this.#options = options
  }

  async take(outgoing: Outgoing, { spentUrls, tabs }: Workspace): Promise<void> {
    const { siteRules, redactor, causes, record } = this.#options
    const context = causes.contextWith(spentUrls)
    const inspected = outgoing.via === 'resource' ? undefined : await inspect(outgoing, context)
    const fields = inspected?.fields ?? (await fieldsOf(outgoing))
    const cause = inspected && causes.stepOf(inspected)
    const sort = cause?.isPersons ? undefined : inspected?.sort
    // A report to another site, or a lookup, is not what the step was for, and so does not fail it.
    const failsStep = cause && (sort === 'write' || sort === 'sign_in')
    if (!failsStep && sort !== 'outside' && !causes.typed.areIn(outgoing, fields)) return outgoing.pass()
    outgoing.drop()

    const { method, url, via } = outgoing
    const { step = 0, sentence = '', place } = cause ?? causes.last ?? {}
    const kind = redactor.json(inspected?.kind ?? kindOf(outgoing, undefined))
    // A page tries again, and may send at each key.
    const key = JSON.stringify([failsStep && step, via === 'resource' ? kind.origin : kind])
    if (this.#listed.has(key)) return
    this.#listed.add(key)
    const { pageUrl = tabs.current.url, scene } = inspected?.sender ?? {}
    const values = valuesOf(fields, scene, context.typed, redactor)
    const request = redactor.json({ step, sentence, page: pageUrl, url: withoutTokens(url) })
    const reason = siteRules.whyNotSent(kind.origin)
    record.add({ ...request, method, kind, values, stake: inspected?.stake }, place, {
      outcome: 'not_sent',
      status: null,
      reason,
    })
    if (failsStep) this.#options.onRejected(new WriteFailure('rejected', step, reason))
    else if (!this.#warnings.has(kind.origin)) this.#warnings.set(kind.origin, reason)
  }

  /** Of what was kept back without failing a step. Each origin is told of once. */
  takeWarning(): string {
    const untold = [...this.#warnings.values()].filter(Boolean).join(' ')
    for (const origin of this.#warnings.keys()) this.#warnings.set(origin, '')
    return untold
  }
}
