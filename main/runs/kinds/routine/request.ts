import { resolveValues } from '#main/routines/inputs/parameters'
import { openValues } from '#main/routines/inputs/sealed-inputs'
import { allSteps } from '#main/routines/rewrite'
import { fillAddress } from '#main/routines/templates'
import { refuse, WheelhouseError } from '#shared/errors'
import type { Procedure } from '#shared/model/routines'
import type { ReplayRequest, ReplaySpec, RunRequest } from '#shared/model/runs'
import { isSealed } from '#shared/secrets'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import { StartAddress } from '#shared/text/address'
import { signInAt } from '../../sign-in/run-account.ts'
import { modelOfSettings, type ResolvedRequest, type Sources } from '../request.ts'

export const hasGoal = ({ steps }: Procedure): boolean => allSteps(steps).some(({ kind }) => kind === 'goal')

/** Reads the routine, and works out its inputs, its start page and its account. */
export async function resolveReplay(request: ReplayRequest, sources: Sources): Promise<ResolvedRequest> {
  const { routine: key, version: asked, url, timeZone, values: given, ...rest } = request
  const { environment, heals, whenLost, startedBy, ...options } = rest
  const { id, name, version, notice, procedure: stored } = await sources.library.get(key, asked)
  const addresses = environment === null ? undefined : await sources.environments.open(environment)
  if (
    options.client?.isLimited &&
    notice &&
    secretsInAddresses(Object.values(addresses?.urls ?? {}).join(' ')).length > 0
  )
    refuse(`"${environment}" holds a secret, which a routine gets only once the operator has run it.`)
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
    kind: 'routine',
    routine: { id, name, version, values, environment, heals, whenLost, startedBy, startsAt: url },
    procedure,
    env: addresses?.urls ?? {},
    notice,
  }
}

/** A run that is resumed keeps its version. Run again takes the latest, and has the operator at hand. */
export function resolveRepeatedReplay(
  { goal: _goal, ...request }: RunRequest,
  { id, name: _name, version, startsAt, ...options }: ReplaySpec,
  sources: Sources,
  { isResumed }: { isResumed: boolean },
): Promise<ResolvedRequest> {
  const decider = request.decider?.kind === 'none' ? undefined : request.decider
  const replay = { ...request, ...options, routine: id, url: startsAt, decider }
  return resolveReplay(
    isResumed ? { ...replay, version } : { ...replay, startedBy: undefined, whenLost: 'ask' },
    sources,
  )
}
