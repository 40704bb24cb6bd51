import type { Wanted } from '#main/accounts/acting-as'
import { parseAction } from '#main/actions/parse'
import { LOOK_AGAIN } from '#main/actions/pilot'
import { isIn } from '#main/actions/traits'
import { PageElement } from '#main/browser/element'
import { readCookies } from '#main/browser/launch/site-state'
import { shownDocuments } from '#main/browser/locate'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { CredentialSummary } from '#shared/model/accounts'
import type { Action } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import type { RunState } from '#shared/model/runs'
import { SIGN_IN_FIELDS } from '#shared/model/steps/sign-in'
import { originOf, withoutFragment } from '#shared/text/address'
import { hostName } from '#shared/text/names'
import { GLANCE_MS, lookUntil, PATIENCE_MS } from '../../interpreter/looking.ts'
import { Lost, type Stage, type Task, type NextMove } from '../../interpreter/task.ts'
import { findTarget } from '../../targets/find.ts'
import { fillAddress } from '../../templates.ts'
import { ActionTask } from '../action/action-task.ts'
import { complaintsOf } from '../action/effects.ts'
import type { SignIn } from '../definition.ts'

type Field = (typeof SIGN_IN_FIELDS)[number]

/** `entrance`: where the recorded steps begin. `inside`: the routine's next target. */
type Sight = { at: 'entrance' | 'form'; origin: string; refs: Partial<Record<Field, string>> } | { at: 'inside' }

const placeholder = (credential: string, field: Field): string => `{{secret:${credential}.${field}}}`

/** The person may have signed in meanwhile, so after a takeover the page is looked at afresh. */
const provisional = (task: Task): Task => Object.assign(task, { afterTakeover: () => [] })
const taking = (action: Action): Task =>
  provisional({ next: () => ({ parsed: parseAction(action) }), needsNoObservation: true, isStillToDo: () => true })

const cookiesOn = async (turn: Turn): Promise<string[]> =>
  ((await turn.wait(readCookies(turn.workspace.tabs.lease))) ?? []).map(({ name, value }) => `${name}=${value}`)

async function formOn(turn: Turn): Promise<Extract<Sight, { refs: object }> | undefined> {
  for (const document of await shownDocuments(turn)) {
    const ids = await turn.ask(document, 'signInFields')
    const first = ids.totp ?? ids.password ?? ids.username
    if (first === undefined) continue
    const { origin } = (await PageElement.at(turn, { document, id: first })).facts
    const refOf = (id?: number): string | undefined =>
      id === undefined ? id : turn.workspace.refs.of({ document, id })
    return {
      at: 'form',
      origin,
      refs: { username: refOf(ids.username), password: refOf(ids.password), totp: refOf(ids.totp) },
    }
  }
  return undefined
}

/** Gets the run signed in, if it is not: by the recorded steps, by filling whatever form is there, or by the person. */
export class SignInTask implements Task {
  readonly needsNoObservation = true
  readonly #step: SignIn
  readonly #stage: Stage
  readonly #nextTarget: Description | undefined
  /** Each is sent once, since a site locks an account whose wrong password keeps coming. */
  readonly #sent = new Set<Field>()
  #hasBegun = false
  #hasLanded = false
  #wasPersons = false
  #cookiesBefore: string[] = []
  /** A page without the form has come since the password was sent. */
  #hasGotPast = false
  #hasStartedOver = false

  constructor(step: SignIn, stage: Stage) {
    this.#step = step
    this.#stage = stage
    this.#nextTarget = stage.nextTarget
  }

  async next(turn: Turn, { depth }: Observation): Promise<NextMove> {
    const patience = this.#nextTarget && depth === 'full' ? GLANCE_MS : 0
    let sight = await lookUntil(turn, patience, () => this.#look(turn))
    if (!sight && depth !== 'full' && (this.#nextTarget || !this.#hasBegun)) return LOOK_AGAIN
    // A page can take a while to put its form away.
    if (sight?.at === 'form' && this.#wasSent(sight.refs))
      sight = (await lookUntil(turn, PATIENCE_MS, () => this.#lookPast(turn))) ?? sight
    if (sight?.at === 'inside') return []
    const isBack = sight?.at === 'form' && sight.refs.password !== undefined && this.#sent.has('password')
    if (isBack && !this.#hasStartedOver && !this.#wasPersons && (await this.#wasSignedOut(turn))) {
      this.#stage.note({ type: 'notice', text: 'The site signed this run out at once, so it signs in again.' })
      this.#sent.clear()
      this.#hasStartedOver = true
      this.#hasLanded = false
    }
    if (sight && !this.#sent.has('password')) this.#cookiesBefore = await cookiesOn(turn)
    if (!sight && this.#sent.has('password')) this.#hasGotPast ||= await this.#wasLetIn(turn)
    if (sight) return sight.at === 'entrance' ? this.#recordedSteps(turn, sight.origin) : this.#fill(turn, sight)

    const landsOn = this.#step.landsOn && fillAddress(this.#step.landsOn, this.#stage.values)
    if (landsOn && !this.#hasLanded && withoutFragment(landsOn) !== withoutFragment(turn.tab.url)) {
      this.#hasLanded = true
      return [taking({ type: 'navigate', url: landsOn }), this]
    }
    // With no form to fill and no way on, it must be a passkey, another device or another site's button.
    const needsPerson = this.#nextTarget && this.#step.steps.length === 0 && !this.#hasBegun && !this.#wasPersons
    return needsPerson ? this.#askToSignIn(turn) : []
  }

  afterTakeover(): Task[] {
    this.#wasPersons = true
    this.#hasBegun = true
    return [this]
  }

  async #look(turn: Turn): Promise<Sight | undefined> {
    const shows = async (target?: Description): Promise<boolean> =>
      target !== undefined && 'target' in (await findTarget(turn, target, this.#stage.values))
    const form = await formOn(turn)
    if (!this.#hasBegun && (await shows(this.#step.steps[0]?.target)))
      return { at: 'entrance', origin: form?.origin ?? originOf(turn.tab.url), refs: {} }
    if (form?.refs.password ?? form?.refs.totp) return form
    if (await shows(this.#nextTarget)) return { at: 'inside' }
    // Any page can have a field for an email address, so that alone counts only where nothing else is known.
    const mayBeFirstPage =
      this.#nextTarget && this.#step.steps.length === 0 && this.#sent.size === 0 && !this.#wasPersons
    return mayBeFirstPage && /log.?(in|on)|sign.?(in|on)|auth|sso|account/i.test(turn.tab.url) ? form : undefined
  }

  /** Anything but the form that has just been sent. */
  async #lookPast(turn: Turn): Promise<Sight | undefined> {
    const sight = await this.#look(turn)
    return sight?.at === 'form' && this.#wasSent(sight.refs) ? undefined : (sight ?? { at: 'inside' })
  }

  #wasSent(refs: Partial<Record<Field, string>>): boolean {
    const field = SIGN_IN_FIELDS.findLast((each) => refs[each])
    return field !== undefined && this.#sent.has(field)
  }

  #accountAt(turn: Turn, origin: string): CredentialSummary | undefined {
    return turn.workspace.credentialBroker.forStep(this.#wanted, origin)
  }

  get #wanted(): Wanted {
    return { name: this.#step.credential, user: this.#step.user }
  }

  #askToSignIn(turn: Turn): RunState {
    const { credential, user } = this.#step
    const { actingAs } = turn.workspace.credentialBroker
    return askPerson(turn, 'Sign in', (credential ?? user) ? ` as ${actingAs.describe(this.#wanted)}` : '')
  }

  /** A site that takes a password sets a cookie, and does not complain. */
  async #wasLetIn(turn: Turn): Promise<boolean> {
    if ((await complaintsOf(turn)).length > 0) return false
    return (await cookiesOn(turn)).some((cookie) => !this.#cookiesBefore.includes(cookie))
  }

  /** Whether the form is back because the session ended on the page that signing in led to. */
  async #wasSignedOut(turn: Turn): Promise<boolean> {
    return this.#hasGotPast || ((await turn.ask(await turn.document(), 'wasRedirected')) && this.#wasLetIn(turn))
  }

  #recordedSteps(turn: Turn, origin: string): NextMove {
    const { steps } = this.#step
    const typed = SIGN_IN_FIELDS.filter((field) => steps.some(({ action }) => action.text === `{{${field}}}`))
    const opensForm = steps.findIndex(({ action }) => isIn(action, 'typing'))
    // The form may be on another site than the link to it, and which account fits is known only there.
    if (opensForm !== 0) {
      const way = opensForm < 0 ? steps : steps.slice(0, opensForm)
      const rest = new SignInTask({ ...this.#step, steps: steps.slice(way.length) }, this.#stage)
      return [...way.map((step) => provisional(new ActionTask(step, this.#stage))), rest]
    }
    const credential = this.#accountAt(turn, origin)
    if (!credential) return this.#askToSignIn(turn)
    const codeFrom = steps.findIndex(({ action }) => action.text === '{{totp}}')
    const doable = codeFrom < 0 || credential.hasTotp ? steps : steps.slice(0, codeFrom)
    const secrets = Object.fromEntries(SIGN_IN_FIELDS.map((field) => [field, placeholder(credential.name, field)]))
    const stage = { ...this.#stage, values: { ...this.#stage.values, ...secrets } }
    this.#hasBegun = true
    for (const field of typed) if (field !== 'totp' || credential.hasTotp) this.#sent.add(field)
    return [...doable.map((step) => provisional(new ActionTask(step, stage))), this]
  }

  #fill(turn: Turn, { origin, refs }: Extract<Sight, { refs: object }>): NextMove {
    const credential = this.#accountAt(turn, origin)
    if (!credential || this.#wasPersons)
      return refs.totp ? askPerson(turn, 'Enter the one-time code') : this.#askToSignIn(turn)
    if (refs.totp && !credential.hasTotp) return askPerson(turn, 'Enter the one-time code')
    if (this.#wasSent(refs)) throw new Lost(`The site did not accept the password of "${credential.name}".`)
    const fields = SIGN_IN_FIELDS.filter((field) => refs[field])
    for (const field of fields) this.#sent.add(field)
    this.#hasBegun = true
    const fills = fields.map((field) =>
      taking({ type: 'type', ref: refs[field], text: placeholder(credential.name, field) }),
    )
    // A field for a code may send it by itself.
    const submit = provisional({
      needsNoObservation: true,
      next: async () =>
        (await formOn(turn))?.refs[fields.at(-1) ?? 'password']
          ? { parsed: parseAction({ type: 'press', key: 'Enter' }) }
          : [],
    })
    return [...fills, submit, this]
  }
}

function askPerson({ tab }: Turn, what: string, as = ''): RunState {
  const origin = originOf(tab.url)
  const where = origin === 'null' ? '' : ` at ${hostName(origin)}`
  return {
    phase: 'needs_person',
    cause: 'step',
    reason: `${what}${where}${as}. Take control, and hand back afterwards.`,
  }
}
