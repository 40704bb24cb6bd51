import type { Accounts } from '#main/accounts/accounts'
import { ActingAs } from '#main/accounts/acting-as'
import type { Procedure } from '#shared/model/routines'
import type { Caveat } from '#shared/model/saving'
import { stepsOfKind } from '#shared/model/steps'
import type { SignInStep } from '#shared/model/steps/sign-in'
import { originOf } from '#shared/text/address'
import { hostName } from '#shared/text/names'
import { accountsOf } from '../../accounts.ts'
import type { Evidence } from '../meaning/evidence.ts'

const REMEDY = 'Add it under Accounts, and the routine can run without you.'

/** Where the routine will have to ask the operator to sign in, as the accounts are now. */
export function signInCaveats(procedure: Procedure, evidence: Evidence, accounts: Accounts): Caveat[] {
  const { url, account, steps } = procedure
  const actingAs = new ActingAs(accounts, { login: null, startUrl: url, routine: accountsOf(procedure) })

  // Whose a password is cannot be told while the usernames are encrypted.
  const isLockedAt = (origin: string): boolean =>
    accounts.withPasswordAt(origin).some(({ password }) => password?.username === undefined)

  function problemOf({ credential, user, steps: own, landsOn }: SignInStep): string | undefined {
    const entering = (field: string): SignInStep['steps'][number] | undefined =>
      own.find(({ action }) => action.text === `{{${field}}}`)
    const origin = originOf(evidence.moveOf(entering('password'))?.url ?? landsOn ?? url)
    const site = origin === 'null' ? 'the site' : hostName(origin)
    const password = actingAs.choose({ name: credential, user }, origin)?.password
    if (!password && isLockedAt(origin))
      return `A password for ${site} is saved, but the vault is locked. Unlock it under Accounts before the routine runs.`
    if (!password) return `It will wait for you to sign in at ${site}, since no password is saved for that. ${REMEDY}`
    return entering('totp') && !password.hasTotp
      ? `It will wait for you when ${site} asks for a one-time code, since the key for those is not saved. ${REMEDY}`
      : undefined
  }
  const lapse =
    account !== undefined &&
    !actingAs.choose({ name: account }, originOf(url)) &&
    !isLockedAt(originOf(url)) &&
    `It will wait for you once the saved sign-in of "${account}" runs out, since no password is saved for that. ${REMEDY}`
  const texts = [lapse, ...stepsOfKind(steps, 'sign_in').map(problemOf)].filter((text) => typeof text === 'string')
  return [...new Set(texts)].map((text) => ({ text, isShortfall: false }))
}
