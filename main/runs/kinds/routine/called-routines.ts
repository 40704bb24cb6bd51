/** The routines that a run will call, each made ready as it would be if it ran alone. */

import type { Accounts } from '#main/accounts/accounts'
import { ActingAs } from '#main/accounts/acting-as'
import { siteOf } from '#main/accounts/sites'
import { accountsOf } from '#main/routines/accounts'
import { findCalls } from '#main/routines/calls'
import { openValues } from '#main/routines/inputs/sealed-inputs'
import { movedWithStart } from '#main/routines/relocate'
import { valueNamed } from '#main/routines/templates'
import { refuseProblems } from '#main/routines/validate'
import { refuse } from '#shared/errors'
import type { CalledRoutine, Environment, Procedure, Routine, RoutineVersion } from '#shared/model/routines'
import { stepsOfKind } from '#shared/model/steps'
import { findNamed } from '#shared/text/names'
import type { Sources } from '../request.ts'

export interface CallTerms {
  environment: Environment | undefined
  /** The run's start page, if it is not its routine's own. */
  url: string | undefined
  /** Those that a resumed run has begun with. */
  versions: RoutineVersion[]
}

/** Refuses a routine whose calls cannot all be made. */
export async function readCalled(root: Routine, { versions }: CallTerms, { library }: Sources): Promise<Routine[]> {
  const { called, problems } = await findCalls(root, async (name) => {
    const { id } = library.summary(name)
    return library.get(id, versions.find((each) => each.id === id)?.version)
  })
  refuseProblems(root.procedure, problems, `"${root.name}" cannot run.`)
  return called
}

/** With their addresses moved as the run's are, and with the sealed defaults opened that some step leaves to them. */
export function prepareCalled(
  root: Routine,
  called: Routine[],
  { environment, url, isTrusted }: CallTerms & { isTrusted: boolean },
  { environments, vault }: Sources,
): Promise<CalledRoutine[]> {
  const located = ({ procedure }: Routine): Procedure =>
    environments.locate(procedure, { environment: environment?.name ?? null }, environment)
  const calls = [root, ...called].flatMap(({ procedure }) => stepsOfKind(procedure.steps, 'call'))
  const prepared = called.map(async (callee) => {
    const { id, name, version } = callee
    const procedure = url ? movedWithStart(located(callee), root.procedure, url) : located(callee)
    const own = calls.filter(({ routine }) => findNamed([callee], routine))
    const left = procedure.parameters.filter((each) =>
      own.some(({ inputs }) => valueNamed(inputs, each.name) === undefined),
    )
    const opened = await openValues(left, {}, vault.values, { isTrusted })
    const parameters = procedure.parameters.map((each) =>
      each.secret ? { ...each, default: opened[each.name] ?? null } : each,
    )
    return { id, name, version, procedure: { ...procedure, parameters } }
  })
  return Promise.all(prepared)
}

const siteAt = (url: string): string => (URL.canParse(url) ? siteOf(url) : url)

/** They share one browser, in which a site has one user at a time. `login` is the saved sign-in that the run starts with. */
export async function assertAccountsAgree(
  routines: Pick<CalledRoutine, 'name' | 'procedure'>[],
  login: string | null,
  accounts: Accounts,
): Promise<void> {
  const named = routines.flatMap(({ name: routine, procedure }) =>
    accountsOf(procedure).wanted.flatMap((wanted) =>
      (wanted.name ?? wanted.user) ? { routine, procedure, wanted } : [],
    ),
  )
  if (named.length > 0) await accounts.open().catch(() => {})
  for (const { routine, procedure, wanted } of named) {
    const actingAs = (chosen: string | null = null): ActingAs =>
      new ActingAs(accounts, { login: chosen, startUrl: procedure.url, routine: { wanted: [wanted], mentioned: [] } })
    const who = `"${routine}" acts as ${actingAs().describe(wanted)}`
    const rival = named.find((other) => {
      if (other.routine === routine) return false
      if (other.wanted.name) return actingAs(other.wanted.name).contradicted
      return !wanted.name && other.wanted.user !== wanted.user && siteAt(other.procedure.url) === siteAt(procedure.url)
    })
    if (rival)
      refuse(
        `${who}, and "${rival.routine}" as somebody else at the same site. One run cannot be both, so run them apart.`,
      )
    if (routine === routines[0]?.name) continue
    if (actingAs(login).contradicted) refuse(`${who}, and this run is signed in as "${login}", who is somebody else.`)
    const account = wanted.name === procedure.account ? accounts.find(wanted.name ?? '') : undefined
    const canSignIn = account?.password ?? (account && findNamed([account], login ?? ''))
    if (wanted.name && wanted.name === procedure.account && !canSignIn)
      refuse(`${who}, which this run cannot sign in as. Give that account its password, or the routine a sign-in step.`)
  }
}
