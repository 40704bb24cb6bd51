/** Whom a routine acts as. */

import type { RoutineAccounts } from '#main/accounts/acting-as'
import { siteOf } from '#main/accounts/sites'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { LinkedProcedure, Procedure } from '#shared/model/routines'
import { stepsOfKind } from '#shared/model/steps'
import { proceduresOf } from './calls.ts'

/** With those of the routines that it calls, once it is linked. */
export function accountsOf(procedure: LinkedProcedure): RoutineAccounts {
  const all = proceduresOf(procedure)
  return {
    wanted: all.flatMap(({ account, steps }) => [
      ...(account ? [{ name: account }] : []),
      ...stepsOfKind(steps, 'sign_in').map(({ credential, user }) => ({ name: credential, user })),
    ]),
    mentioned: placeholdersIn(JSON.stringify(all.map(({ steps }) => steps))).map(({ name }) => name),
  }
}

/** For a routine that was made while signed in as this account. A step that signs in at its site says who it is itself. */
export function madeAs(account: string | undefined, procedure: Procedure): Procedure {
  const isAtStart = (url: string | undefined): boolean =>
    url === undefined || !URL.canParse(url) || !URL.canParse(procedure.url) || siteOf(url) === siteOf(procedure.url)
  const signsIn = procedure.steps.some((step) => step.kind === 'sign_in' && isAtStart(step.landsOn))
  return account === undefined || signsIn ? procedure : { ...procedure, account }
}
