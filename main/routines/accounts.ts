/** Whom a routine acts as. */

import type { RoutineAccounts } from '#main/accounts/acting-as'
import { siteOf } from '#main/accounts/sites'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { Procedure } from '#shared/model/routines'
import { allSteps } from './rewrite.ts'

export function accountsOf({ account, steps }: Pick<Procedure, 'account' | 'steps'>): RoutineAccounts {
  const signIns = allSteps(steps).flatMap((step) =>
    step.kind === 'sign_in' ? { name: step.credential, user: step.user } : [],
  )
  return {
    wanted: [...(account ? [{ name: account }] : []), ...signIns],
    mentioned: placeholdersIn(JSON.stringify(steps)).map(({ name }) => name),
  }
}

/** For a routine that was made while signed in as this account. A step that signs in at its site says who it is itself. */
export function madeAs(account: string | undefined, procedure: Procedure): Procedure {
  const isAtStart = (url: string | undefined): boolean =>
    url === undefined || !URL.canParse(url) || !URL.canParse(procedure.url) || siteOf(url) === siteOf(procedure.url)
  const signsIn = procedure.steps.some((step) => step.kind === 'sign_in' && isAtStart(step.landsOn))
  return account === undefined || signsIn ? procedure : { ...procedure, account }
}
