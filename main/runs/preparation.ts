/** From a request to all that a run begins with. Whatever can fail does so here, before anything is written. */

import { definitionOf } from '#main/actions/parse'
import { createDecider } from '#main/agent/create-decider'
import { findBrowser } from '#main/browser/launch/find-browser'
import type { LocalModels } from '#main/models/local/local-models'
import { withSavedPrice } from '#main/models/usage'
import { SiteRules } from '#main/policy/site-rules'
import type { Environments } from '#main/routines/environments'
import { resolveValues } from '#main/routines/inputs/parameters'
import { openValues } from '#main/routines/inputs/sealed-inputs'
import type { Library } from '#main/routines/library'
import { allSteps } from '#main/routines/rewrite'
import { fillAddress } from '#main/routines/templates'
import { WheelhouseError } from '#shared/errors'
import { listedPrice } from '#shared/model/prices'
import type { Procedure } from '#shared/model/routines'
import { type DeciderChoice, type ReplayRequest, RunRequest, type RunSpec } from '#shared/model/runs'
import { MOST_STEPS } from '#shared/model/settings'
import { isSealed } from '#shared/secrets'
import { originOf, StartAddress } from '#shared/text/address'
import type { RunServices, RunSetup } from './core/run-setup.ts'
import { assertNothingHidden } from './history/kept-request.ts'
import { signInAt } from './sign-in/run-account.ts'
import { RunLogin } from './sign-in/run-login.ts'

export interface Sources extends Pick<RunServices, 'store' | 'vault' | 'redactor' | 'customActions'> {
  library: Library
  environments: Environments
  localModels: LocalModels
  engineUrl: string
}

/** What a run is to do. */
export interface Order
  extends
    RunRequest,
    Pick<RunSpec, 'routine' | 'isDemonstration' | 'idleMs'>,
    Pick<RunSetup, 'env' | 'notice' | 'secrets'> {
  procedure?: Procedure
  isResumed?: boolean
}

export const hasGoal = ({ steps }: Procedure): boolean => allSteps(steps).some(({ kind }) => kind === 'goal')

function modelOfSettings({ store }: Sources): DeciderChoice | undefined {
  const { model } = store.settings.stored
  return model ? { kind: 'model', model } : undefined
}

export async function orderOfReplay(request: ReplayRequest, sources: Sources): Promise<Order> {
  const { routine: key, version: asked, url, timeZone, values: given, ...rest } = request
  const { environment, heals, whenLost, startedBy, ...options } = rest
  const { id, name, version, notice, procedure: stored } = await sources.library.get(key, asked)
  const addresses = environment === null ? undefined : await sources.environments.open(environment)
  const procedure = sources.environments.locate(stored, { environment, url }, addresses)
  const isAsOperatorKnowsIt = !notice && !url && !addresses && !Object.values(given).some(isSealed)
  const isTrusted = !options.client?.isLimited || isAsOperatorKnowsIt
  const opened = await openValues(procedure.parameters, given, sources.vault.values, { isTrusted })
  const values = resolveValues(procedure.parameters, opened, { now: new Date(), timeZone })
  const start = StartAddress.safeParse(fillAddress(procedure.url, values)).data
  if (!start) throw new WheelhouseError('usage', `"${name}" starts at ${procedure.url}, which is no web address.`)

  const files = procedure.parameters.flatMap((each) => (each.type === 'file' ? (values[each.name] ?? []) : []))
  // Only what a request names goes to a worker.
  const mayTakeOwn = !options.fleet && options.browser.kind !== 'attached'
  return {
    ...options,
    login: options.login ?? (mayTakeOwn ? signInAt(start, procedure.account, sources.vault.accounts) : null),
    goal: name,
    url: start,
    decider: options.decider ?? (heals ? modelOfSettings(sources) : undefined),
    allowFiles: [...options.allowFiles, ...files],
    routine: { id, name, version, values, environment, heals, whenLost, startedBy, startsAt: url },
    procedure,
    env: addresses?.urls ?? {},
    notice,
  }
}

/**
 * For a run that is resumed or run again. One that a model drove takes the model now in Settings, which may have been
 * changed for this very reason. Run again, a routine is at its latest version.
 */
export function orderOfSpec(
  spec: RunSpec,
  sources: Sources,
  { isResumed }: { isResumed: boolean },
): Promise<Order> | Order {
  const decider = (spec.decider.kind === 'model' && modelOfSettings(sources)) || spec.decider
  const request = RunRequest.parse({ ...spec, decider, atLimit: isResumed ? spec.atLimit : 'ask' })
  if (spec.isDemonstration) throw new WheelhouseError('usage', 'A recording cannot be taken up again. Start a new one.')
  if (spec.idleMs !== undefined)
    throw new WheelhouseError(
      'usage',
      `Only ${spec.client?.name} knew what this was for. Save it as a routine to repeat it.`,
    )
  assertNothingHidden(spec)
  if (!spec.routine) return request
  const { id, name: _name, version, startsAt, ...options } = spec.routine
  const { goal: _goal, ...rest } = request
  const replay = {
    ...rest,
    ...options,
    routine: id,
    url: startsAt,
    decider: decider.kind === 'none' ? undefined : request.decider,
  }
  return orderOfReplay(
    isResumed ? { ...replay, version } : { ...replay, startedBy: undefined, whenLost: 'ask' },
    sources,
  )
}

function noModel(why = ''): WheelhouseError {
  return new WheelhouseError(
    'unavailable',
    `${why}No model is set. Choose one in Settings, or pass --model or --decider (in the library, decider).`,
  )
}

function procedureOf({ url, steps }: Order): Procedure | undefined {
  return steps && { url, intent: '', parameters: [], steps }
}

function deciderOf(order: Order, procedure: Procedure | undefined, sources: Sources): DeciderChoice {
  const needsOne = procedure ? hasGoal(procedure) : !order.isDemonstration && order.idleMs === undefined
  const choice = order.decider ?? (needsOne ? modelOfSettings(sources) : undefined) ?? { kind: 'none' }
  if (needsOne && choice.kind === 'none')
    throw noModel(procedure && `"${order.goal}" has a step that is a goal for the agent. `)
  return choice
}

/** Better now than with half of the steps done. */
function assertActionsKnown(title: string, { steps }: Procedure, { customActions }: Sources): void {
  const types = allSteps(steps).flatMap((step) => (step.kind === 'action' ? step.action.type : []))
  const missing = types.find((type) => !definitionOf(type, customActions.all))
  if (missing === undefined) return
  const remedy = 'Start the program that registers it.'
  throw new WheelhouseError('usage', `"${title}" needs the action "${missing}", which is not registered. ${remedy}`)
}

function warningOfCost({ decider, maxCostUsd }: RunSpec, { store }: Sources): string | undefined {
  if (maxCostUsd === undefined || decider.kind !== 'model' || decider.model.provider === 'local') return undefined
  const { model } = decider
  if (withSavedPrice(model, store.settings.data.model).price ?? listedPrice(model)) return undefined
  return `The price of ${model.name} is not known, so the limit on cost does not hold. Enter one in Settings.`
}

export async function prepare(id: string, order: Order, sources: Sources, apiKey?: string): Promise<RunSetup> {
  const { store, vault, redactor, localModels, engineUrl } = sources
  const { procedure = procedureOf(order), env, notice, secrets, isResumed, ...request } = order
  if (procedure) assertActionsKnown(order.goal, procedure, sources)
  const choice = deciderOf(order, procedure, sources)
  const { maxSteps, maxMinutes } = store.settings.data
  // The limit in Settings is for an agent. A repeat or a program can rightly take many more steps.
  const isFixed = choice.kind === 'none' || (procedure && !hasGoal(procedure))
  const spec: RunSpec = {
    ...request,
    decider: choice,
    maxSteps: request.maxSteps ?? (isFixed ? MOST_STEPS : procedure ? MOST_STEPS / 10 : maxSteps),
    maxMinutes: request.maxMinutes ?? maxMinutes,
  }
  const { browser } = spec
  const siteRules = new SiteRules(spec, [engineUrl, ...(browser.kind === 'attached' ? [browser.cdpUrl] : [])])
  const closure = siteRules.whyBlocked(spec.url)
  if (closure) throw new WheelhouseError('usage', closure)
  if (browser.kind !== 'attached') await findBrowser()
  const decider = await createDecider(choice, { store, vault, redactor, localModels, apiKey })
  const login = await RunLogin.open(spec, { folder: store.runFolder(id), vault, siteRules, procedure, isResumed })
  // Reading a password teaches it to the redactor, in case the goal or the site shows it before it is typed.
  const matching = vault.accounts.withPasswordAt(originOf(spec.url))
  await Promise.allSettled(matching.map(({ name }) => vault.accounts.read(name)))
  // The notice is for the operator, who has not seen it just because a limited client has.
  if (notice && spec.routine && !spec.client?.isLimited) await sources.library.dropNotice(spec.routine.id)
  const withoutSettings = store.settings.damage && `This run goes by the default settings. ${store.settings.damage}`
  const notices = [notice, withoutSettings, warningOfCost(spec, sources)].filter(Boolean).join(' ')
  return { id, spec, decider, procedure, env, secrets, notice: notices, siteRules, login }
}
