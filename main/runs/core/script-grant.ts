import type { Vault } from '#main/accounts/vault/vault'
import type { Question } from '#main/policy/policy'
import { allSteps } from '#main/routines/rewrite'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { Step } from '#shared/model/routines'
import { routineOf } from '#shared/model/runs'
import type { RunSetup } from './run-setup.ts'

/** A script can leave code in a page, so a sign-in that comes after it counts as much as one before. */
function maySignIn(step: Step, { accounts }: Vault): boolean {
  if (step.kind === 'action') return placeholdersIn(String(step.action.text)).length > 0
  return (
    step.kind === 'sign_in' ||
    step.kind === 'person' ||
    (step.kind === 'goal' && accounts.list().some(({ password }) => password))
  )
}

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
  const given = Object.values(routineOf(spec)?.values ?? {})
  const willSignIn =
    allSteps(procedure?.steps ?? []).some((step) => maySignIn(step, vault)) ||
    given.some((value) => placeholdersIn(value).length > 0)
  if (login.origins.length === 0 && !willSignIn) return null
  const state = login.origins.length > 0 ? `is signed in to ${login.origins.join(', ')}` : 'may sign in'
  return { reason: `This run ${state}. A script can read and do all that you can there.` }
}
