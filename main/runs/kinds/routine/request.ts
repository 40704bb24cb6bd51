import { stepsOfRun } from '#main/routines/calls'
import { resolveValues } from '#main/routines/inputs/parameters'
import { openValues } from '#main/routines/inputs/sealed-inputs'
import { definitionOfStep } from '#main/routines/steps/registry'
import { fillAddress, valueNamed } from '#main/routines/templates'
import { refuse, WheelhouseError } from '#shared/errors'
import { type LinkedProcedure, type Routine, RoutineVersion } from '#shared/model/routines'
import type { ReplayRequest, ReplaySpec, RunRequest } from '#shared/model/runs'
import { isSealed } from '#shared/secrets'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import { StartAddress } from '#shared/text/address'
import { signInAt } from '../../sign-in/run-account.ts'
import { modelOfSettings, type ResolvedRequest, type Sources } from '../request.ts'
import { assertAccountsAgree, prepareCalled, readCalled } from './called-routines.ts'

export const hasGoal = (procedure: LinkedProcedure): boolean =>
  stepsOfRun(procedure).some((step) => definitionOfStep(step).needsModel)

/** Reads the routine, and works out its inputs, its start page and its account. `versions` are those to call. */
export async function resolveReplay(
  request: ReplayRequest,
  sources: Sources,
  versions: RoutineVersion[] = [],
): Promise<ResolvedRequest> {
  return resolveReplayOf(await sources.library.get(request.routine, request.version), request, sources, versions)
}

/** For a routine that has been read, or that is not in the library. */
export async function resolveReplayOf(
  root: Routine,
  request: ReplayRequest,
  sources: Sources,
  versions: RoutineVersion[] = [],
): Promise<ResolvedRequest & { routine: ReplaySpec; procedure: LinkedProcedure }> {
  const { routine: _key, version: _asked, url, timeZone, values: given, ...rest } = request
  const { environment, heals, whenLost, startedBy, triggerId, batchId, ...options } = rest
  const { id, name, version, procedure: stored } = root
  const addresses = environment === null ? undefined : await sources.environments.open(environment)
  const procedure = sources.environments.locate(stored, { environment, url }, addresses)
  const terms = { environment: addresses, url, versions }
  const callees = await readCalled(root, terms, sources)
  const notice = [root.notice, ...callees.map((each) => each.notice && `"${each.name}": ${each.notice}`)]
    .filter(Boolean)
    .join(' ')
  if (
    options.client?.isLimited &&
    notice &&
    secretsInAddresses(Object.values(addresses?.urls ?? {}).join(' ')).length > 0
  )
    refuse(`"${environment}" holds a secret, which a routine gets only once the operator has run it.`)
  const isAsOperatorKnowsIt = !notice && !url && !addresses && !Object.values(given).some(isSealed)
  const isTrusted = !options.client?.isLimited || isAsOperatorKnowsIt
  const opened = await openValues(procedure.parameters, given, sources.vault.values, { isTrusted })
  const values = resolveValues(procedure.parameters, opened, { now: new Date(), timeZone })
  const start = StartAddress.safeParse(fillAddress(procedure.url, values)).data
  if (!start) throw new WheelhouseError('usage', `"${name}" starts at ${procedure.url}, which is no web address.`)

  const files = procedure.parameters.flatMap((each) => (each.type === 'file' ? (values[each.name] ?? []) : []))
  // Only what a request names goes to a worker.
  const mayTakeOwn = !options.fleet && options.browser.kind !== 'attached'
  const { accounts } = sources.vault
  const called = await prepareCalled(root, callees, { ...terms, isTrusted }, sources)
  const own = [{ ...procedure, url: start }, ...called.map((each) => each.procedure)].map((each) =>
    signInAt(each.url, each.account, accounts),
  )
  const login = options.login ?? ((mayTakeOwn && own.find(Boolean)) || null)
  const linked = called.length > 0 ? { called } : undefined
  if (linked) await assertAccountsAgree([{ name, procedure }, ...called], login, accounts)
  const readsPdf = stepsOfRun({ ...procedure, ...linked }).some((step) => step.kind === 'read_pdf' && step.file)
  const hasChosenFile = procedure.parameters.some(({ name, type }) => type === 'file' && valueNamed(given, name))
  // An upload asks the operator first, whereas a PDF's text would go straight to the client.
  if (options.client?.isLimited && readsPdf && hasChosenFile)
    refuse(`"${name}" reads a PDF, and only the operator can give it a file of this computer.`)
  return {
    ...options,
    login,
    goal: name,
    url: start,
    decider: options.decider ?? (heals ? modelOfSettings(sources) : undefined),
    allowFiles: [...options.allowFiles, ...files],
    kind: 'routine',
    routine: {
      id,
      name,
      version,
      values,
      environment,
      heals,
      whenLost,
      startedBy,
      triggerId,
      batchId,
      startsAt: url,
      timeZone,
      called: linked?.called.map((each) => RoutineVersion.parse(each)),
    },
    procedure: { ...procedure, ...linked },
    env: addresses?.urls ?? {},
    notice,
  }
}

/** A run that is resumed keeps its version. Run again takes the latest, and has the operator at hand. */
export function resolveRepeatedReplay(
  { goal: _goal, ...request }: RunRequest,
  { id, name: _name, version, startsAt, called, ...options }: ReplaySpec,
  sources: Sources,
  { isResumed }: { isResumed: boolean },
): Promise<ResolvedRequest> {
  const decider = request.decider?.kind === 'none' ? undefined : request.decider
  const replay = { ...request, ...options, routine: id, url: startsAt, decider }
  return isResumed
    ? resolveReplay({ ...replay, version }, sources, called)
    : resolveReplay(
        { ...replay, startedBy: undefined, triggerId: undefined, waitMinutes: undefined, whenLost: 'ask' },
        sources,
      )
}
