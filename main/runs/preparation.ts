/** From a request to all that a run begins with. Whatever can fail does so here, before anything is written. */

import { definitionOf } from '#main/actions/parse'
import { createDecider } from '#main/agent/create-decider'
import { findBrowser } from '#main/browser/launch/find-browser'
import { mayIdleHidden } from '#main/browser/launch/pool'
import { findOwnBrowser } from '#main/browser/launch/user-data'
import { withSavedPrice } from '#main/models/usage'
import { SiteRules } from '#main/policy/site-rules'
import { stepsOfRun } from '#main/routines/calls'
import { taughtOriginsOf } from '#main/routines/taught-writes'
import { refuse, WheelhouseError } from '#shared/errors'
import { listedPrice } from '#shared/model/prices'
import type { LinkedProcedure } from '#shared/model/routines'
import { type DeciderChoice, RunRequest, type RunSpec } from '#shared/model/runs'
import { MOST_STEPS } from '#shared/model/settings'
import { originOf } from '#shared/text/address'
import type { RunSetup } from './core/run-setup.ts'
import { assertNothingHidden } from './history/kept-request.ts'
import { modelOfSettings, noModel, type ResolvedRequest, resolveRequest, type Sources } from './kinds/request.ts'
import { hasGoal, resolveRepeatedReplay } from './kinds/routine/request.ts'
import { RunLogin } from './sign-in/run-login.ts'

/**
 * For a run that is resumed or run again. One that a model drove takes the model now in Settings, which may have been
 * changed for this very reason.
 */
export async function resolveRepeat(
  spec: RunSpec,
  sources: Sources,
  { isResumed }: { isResumed: boolean },
): Promise<ResolvedRequest> {
  if (spec.kind === 'recording') refuse('A recording cannot be taken up again. Start a new one.')
  if (spec.kind === 'program')
    refuse(`Only ${spec.client?.name} knew what this was for. Save it as a routine to repeat it.`)
  const decider = (spec.decider.kind === 'model' && modelOfSettings(sources)) || spec.decider
  const request = RunRequest.parse({ ...spec, decider, ...(!isResumed && { atLimit: 'ask', isFromWindow: true }) })
  assertNothingHidden(spec)
  return spec.kind === 'routine'
    ? resolveRepeatedReplay(request, spec.routine, sources, { isResumed })
    : resolveRequest(request)
}

function deciderOf({ kind, goal, decider, procedure }: ResolvedRequest, sources: Sources): DeciderChoice {
  const needsOne = procedure ? hasGoal(procedure) : kind === 'goal'
  const choice = decider ?? (needsOne ? modelOfSettings(sources) : undefined) ?? { kind: 'none' }
  if (needsOne && choice.kind === 'none')
    throw noModel(procedure && `"${goal}" has a step that is a goal for the agent. `)
  return choice
}

/** Better now than with half of the steps done. */
function assertActionsKnown(title: string, procedure: LinkedProcedure, { customActions }: Sources): void {
  const types = stepsOfRun(procedure).flatMap((step) => (step.kind === 'action' ? step.action.type : []))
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

export async function prepare(
  id: string,
  resolved: ResolvedRequest,
  sources: Sources,
  apiKey?: string,
): Promise<RunSetup> {
  const { store, vault, redactor, localModels, engineUrl } = sources
  const { procedure, env, notice, secrets, isResumed, batch, ...request } = resolved
  if (procedure) assertActionsKnown(request.goal, procedure, sources)
  const choice = deciderOf(resolved, sources)
  const { maxSteps, maxMinutes } = store.settings.data
  // The limit in Settings is for an agent. A repeat or a program can rightly take many more steps.
  const isFixed = choice.kind === 'none' || (procedure && !hasGoal(procedure))
  const spec: RunSpec = {
    ...request,
    decider: choice,
    maxSteps: request.maxSteps ?? (isFixed ? MOST_STEPS : procedure ? MOST_STEPS / 10 : maxSteps),
    maxMinutes: request.maxMinutes ?? maxMinutes,
  }
  const { browser, restMinutes } = spec
  if (restMinutes && browser.kind === 'hidden' && !mayIdleHidden()) spec.restMinutes = Math.min(restMinutes, 1)
  const siteRules = new SiteRules(spec, [
    engineUrl,
    ...(browser.kind === 'attached' ? [browser.cdpUrl ?? (await findOwnBrowser())] : []),
  ])
  if (procedure) siteRules.trust(...taughtOriginsOf(procedure))
  const closure = siteRules.whyBlocked(spec.url)
  if (closure) throw new WheelhouseError('usage', closure)
  if (browser.kind !== 'attached') await findBrowser()
  const decider = await createDecider(choice, { store, vault, redactor, localModels, apiKey })
  const folder = store.runFolder(id)
  const login = await RunLogin.open(spec, { folder, vault, siteRules, procedure, isResumed, passed: batch?.signIn })
  // Reading a password teaches it to the redactor, in case the goal or the site shows it before it is typed.
  const matching = vault.accounts.withPasswordAt(originOf(spec.url))
  await Promise.allSettled(matching.map(({ name }) => vault.accounts.read(name)))
  // The notice is for the operator, who has not seen it just because a limited client has.
  if (notice && spec.kind === 'routine' && !spec.client?.isLimited)
    for (const routine of [spec.routine, ...(spec.routine.called ?? [])]) await sources.library.dropNotice(routine.id)
  const withoutSettings = store.settings.damage && `This run goes by the default settings. ${store.settings.damage}`
  const notices = [notice, withoutSettings, warningOfCost(spec, sources)].filter(Boolean).join(' ')
  return { id, spec, decider, procedure, env, secrets, notice: notices, siteRules, login, batch }
}
