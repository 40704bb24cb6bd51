import type { Terms } from '#main/policy/policy'
import { type Grant, isSameStep, type StandingApprovals } from '#main/policy/standing-approvals'
import type { ApprovalMode, Permit, StandingApproval } from '#shared/model/approvals'
import {
  isSameKind,
  type Stake,
  type TaughtWrite,
  type Write,
  type WriteKind,
  type WriteRequest,
} from '#shared/model/runs/writes'
import { originOf } from '#shared/text/address'
import { taughtBy, isAsTaught, type Variables } from './likeness.ts'

/** The reasons quote nothing from the page, since a standing approval holds only while its reason stays the same. */
const REASONS: Record<Stake, string> = {
  pay: 'This looks as if it would pay.',
  delete: 'This looks as if it would delete something.',
  grant: 'This looks as if it would grant access.',
  publish: 'This looks as if it would publish something.',
  send: 'This looks as if it would send something.',
}

export const reasonFor = (stake: Stake | undefined): string =>
  stake ? REASONS[stake] : 'This would change something on the site.'

/** The step that causes a write, as far as that bears on whether it may go. */
export interface StepTerms extends Terms {
  /** The words on its control. */
  control: string
  /** The control's words, or else the step's sentence without its value. */
  subject: string
  isMarked: boolean
}

export interface PermissionsOptions {
  approvalMode: () => ApprovalMode
  /** Whether a routine's step with no record may make ordinary changes just now. */
  trustsUntaughtSteps: () => boolean
  standing: StandingApprovals
}

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '0')

/**
 * Some apps send every change to one address and name no operation, so then the control is all that tells them apart.
 */
const hasKind = ({ write, origin, control }: StandingApproval, kind: WriteKind, { subject }: StepTerms): boolean =>
  write !== undefined &&
  isSameKind({ ...write, origin }, kind) &&
  (kind.operation !== undefined || withoutNumbers(control) === withoutNumbers(subject))

/** Which writes of a run go ahead with no question: those that were taught, and those that the operator has allowed. */
export class Permissions {
  readonly #options: PermissionsOptions
  /** The origins at which ordinary changes are allowed for this run. */
  readonly #openOrigins = new Set<string>()

  constructor(options: PermissionsOptions) {
    this.#options = options
  }

  isLookup({ kind, stake }: Pick<WriteRequest, 'kind' | 'stake'>, terms: StepTerms): boolean {
    return !stake && this.#ofScope('lookup').some((each) => hasKind(each, kind, terms))
  }

  /** A step's own record, or else what it was approved to write the first time that it ran on this site. */
  recordOf({ taught, routine }: Terms, pageUrl: string): TaughtWrite[] | undefined {
    if (taught || !routine) return taught
    const remembered = this.#ofScope('step').filter(
      (each) => each.origin === originOf(pageUrl) && isSameStep(each.routine, routine),
    )
    return remembered.length > 0 ? remembered.flatMap(({ write }) => write ?? []) : undefined
  }

  allows({ kind, stake, page }: WriteRequest, terms: StepTerms, variables: Variables): boolean {
    const { approvalMode, trustsUntaughtSteps, standing } = this.#options
    const { taught, routine, control, isMarked, isHealed } = terms
    if (approvalMode() !== 'ask') return approvalMode() === 'all'
    if (isHealed) return false
    const holdsFor = (each: StandingApproval): boolean =>
      (!stake || each.reason === reasonFor(stake)) && (each.routine ? isSameStep(each.routine, routine) : !isMarked)
    const isLike = ({ write, origin }: StandingApproval): boolean =>
      !!write && isAsTaught({ ...write, origin }, kind, variables)
    const ofKind = this.#ofScope('kind').filter((each) => (each.routine ? isLike(each) : hasKind(each, kind, terms)))
    if ([...ofKind, ...standing.ofButton({ origin: originOf(page), control, routine })].some(holdsFor)) return true
    if (isMarked) return false
    if (taught?.some((each) => isAsTaught(each, kind, variables))) return true
    const origin = originOf(page)
    const isOpen = this.#openOrigins.has(origin) || this.#ofScope('site').some((each) => each.origin === origin)
    return !stake && (isOpen || (routine !== undefined && !taught && trustsUntaughtSteps()))
  }

  /** The wider permissions that can be offered with these writes. Undefined if none can, not even "always". */
  permitsFor(requests: WriteRequest[], { isHealed, isMarked }: StepTerms): Permit[] | undefined {
    if (this.#options.approvalMode() !== 'ask' || isHealed) return undefined
    if (isMarked || requests.some(({ stake }) => stake)) return []
    const isOneKind = requests.every(({ kind }) => isSameKind(kind, requests[0]?.kind ?? kind))
    return isOneKind ? ['lookup', 'run', 'site'] : ['run', 'site']
  }

  async grant(requests: WriteRequest[], { routine, subject }: StepTerms, what: Permit | 'always'): Promise<void> {
    for (const { kind, stake, page } of requests) {
      const common = { control: subject, reason: reasonFor(stake) }
      const ofKind = { ...common, origin: kind.origin, write: kind }
      const grants: Record<Exclude<typeof what, 'run'>, Grant> = {
        always: { ...ofKind, scope: 'kind', routine },
        lookup: { ...ofKind, scope: 'lookup' },
        site: { ...common, control: 'Ordinary changes', scope: 'site', origin: originOf(page) },
      }
      if (what === 'run') this.#openOrigins.add(originOf(page))
      else await this.#options.standing.grant(grants[what])
    }
  }

  /** Makes an approved write, now accepted, the record of a step that had none. */
  remember(write: Write, { routine, control }: StepTerms, { optional }: Pick<TaughtWrite, 'optional'>): Promise<void> {
    const about = { control: control || write.sentence, reason: reasonFor(write.stake), origin: originOf(write.page) }
    return this.#options.standing.grant({ ...about, scope: 'step', routine, write: { ...taughtBy(write), optional } })
  }

  #ofScope(scope: StandingApproval['scope']): StandingApproval[] {
    return this.#options.standing.list().filter((each) => each.scope === scope)
  }
}
