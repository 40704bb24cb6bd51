import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { formatSite } from '#renderer/ui/format.ts'
import { NameField } from '#renderer/ui/forms/name-field.tsx'
import type { Account } from '#shared/model/accounts'
import type { SignInStep } from '#shared/model/steps/sign-in'
import { originOf } from '#shared/text/address'
import { findNamed, foldName } from '#shared/text/names'
import type { FieldsProps, NoteProps, StepEditor } from './editor.ts'

const ASKS = 'The run asks you to sign in.'

function noteOnNamed(name: string, accounts: Account[]): string | undefined {
  const account = findNamed(accounts, name)
  if (!account) return `You have no account “${name}”. ${ASKS} Edit this step to choose another.`
  const renamed = foldName(account.name) === foldName(name) ? '' : `That account is now called “${account.name}”. `
  const user = account.username ? `Its username is ${account.username}. ` : ''
  return `${renamed}${user}${account.password ? '' : `It has no password. ${ASKS}`}`
}

/** Says whom a step would sign in as today. A replay chooses at the form itself. */
function Note({ step, startUrl }: NoteProps<SignInStep>): ReactNode {
  const { credential, user, landsOn } = step
  const url = landsOn && originOf(landsOn) !== 'null' ? originOf(landsOn) : startUrl
  const accounts = useQuery('accounts.list', credential === null ? null : {}).data
  const chosen = useQuery('accounts.forUser', credential === null ? { url, user } : null).data
  const vault = useQuery('vault.status', chosen?.name === null ? {} : null).data
  if (credential !== null) return accounts && <small>{noteOnNamed(credential, accounts)}</small>
  if (vault?.state === 'locked') return <small>Its account cannot be told until you unlock the vault.</small>
  const site = formatSite(url)
  const lack = user
    ? `You have no password at ${site} for the user who made this routine.`
    : `It is not clear which account at ${site} this is for.`
  return (
    chosen && (
      <small>{chosen.name ? `As “${chosen.name}”.` : `${lack} ${ASKS} Edit this step to choose an account.`}</small>
    )
  )
}

function Fields({ step, onChange }: FieldsProps<SignInStep>): ReactNode {
  const accounts = useQuery('accounts.list', {}).data
  return (
    <>
      <NameField
        label="Account"
        none={step.user ? 'That of the user who made the routine' : 'The only one that the site has'}
        among={accounts ?? []}
        value={step.credential}
        onChange={(credential) => onChange({ ...step, credential, user: undefined })}
      />
      {accounts?.length === 0 && <p>Until you add an account, the run asks you to sign in.</p>}
    </>
  )
}

export const signInEditor: StepEditor<SignInStep> = {
  icon: () => KeyRound,
  newSteps: [
    {
      key: 'sign_in',
      label: 'Sign in',
      hint: 'As one of your accounts. It is skipped when the run is signed in already.',
      blank: (id) => ({ id, kind: 'sign_in', credential: null, steps: [] }),
    },
  ],
  Fields,
  Note,
  isClosed: true,
  // Here, `{{username}}` is the account's, and no input.
  rewordInside: (sentence) => sentence.replace('"{{username}}"', 'the account’s username'),
}
