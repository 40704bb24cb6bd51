import type { Vault } from '#main/accounts/vault/vault'
import type { Question } from '#main/policy/policy'
import { stepsOfRun } from '#main/routines/calls'
import { definitionOfStep } from '#main/routines/steps/registry'
import { placeholdersIn } from '#main/secrets/placeholders'
import { inputsOf } from '#shared/model/runs'
import type { RunSetup } from '../run-setup.ts'

/** What the operator is asked before a script runs. Code in a signed-in page can do all that the account can. */
export function scriptQuestion({ spec, procedure, login }: RunSetup, vault: Vault): Question | null {
  if (spec.approve === 'all' && !spec.asksOnceSignedIn && !spec.client?.isLimited) return null
  if (login.isBorrowed)
    return { reason: 'This is your own browser. A script can do all that you can where you are signed in.' }
  const saved = login.isSaved && login.name !== null ? vault.accounts.find(login.name) : undefined
  const origins = saved?.signIn?.origins ?? []
  if (saved && login.keepsItself && login.origins.every((origin) => origins.includes(origin))) {
    const reason = `A script can read and do all that the account "${saved.name}" can.`
    return vault.accounts.termsOf(saved).scripts
      ? null
      : { reason, scriptsFor: { login: saved.name, origin: origins[0] ?? '' } }
  }
  const given = Object.values(inputsOf(spec))
  const hasPasswords = vault.accounts.list().some(({ password }) => password)
  // A script can leave code in a page, so a sign-in that comes after it counts as much as one before.
  const willSignIn =
    (procedure ? stepsOfRun(procedure) : []).some((step) =>
      definitionOfStep(step).maySignIn?.(step, { hasPasswords }),
    ) || given.some((value) => placeholdersIn(value).length > 0)
  if (login.origins.length === 0 && !willSignIn) return null
  const state = login.origins.length > 0 ? `is signed in to ${login.origins.join(', ')}` : 'may sign in'
  return { reason: `This run ${state}. A script can read and do all that you can there.` }
}
