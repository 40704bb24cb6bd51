import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { formatSite } from '#renderer/ui/format.ts'
import type { Account } from '#shared/model/accounts'
import type { SignInStep } from '#shared/model/steps/sign-in'
import { findNamed, foldName } from '#shared/text/names'

const ASKS = 'The run asks you to sign in.'

function noteOnNamed(name: string, accounts: Account[]): string | undefined {
  const account = findNamed(accounts, name)
  if (!account) return `You have no account “${name}”. ${ASKS} Edit this step to choose another.`
  const renamed = foldName(account.name) === foldName(name) ? '' : `That account is now called “${account.name}”. `
  const user = account.username ? `Its username is ${account.username}. ` : ''
  return `${renamed}${user}${account.password ? '' : `It has no password. ${ASKS}`}`
}

/** Says whom a step would sign in as today. A replay chooses at the form itself. */
export function SignInNote({ step, startUrl }: { step: SignInStep; startUrl: string }): ReactNode {
  const { credential, user } = step
  const accounts = useQuery('accounts.list', credential === null ? null : {}).data
  const chosen = useQuery('accounts.forUser', credential === null ? { url: startUrl, user } : null).data
  if (credential !== null) return accounts && <small>{noteOnNamed(credential, accounts)}</small>
  const site = formatSite(startUrl)
  const lack = user
    ? `You have no password at ${site} for the user who made this routine.`
    : `It is not clear which account at ${site} this is for.`
  return (
    chosen && (
      <small>{chosen.name ? `As “${chosen.name}”.` : `${lack} ${ASKS} Edit this step to choose an account.`}</small>
    )
  )
}
