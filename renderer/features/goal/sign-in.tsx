import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { loginAmong } from '#renderer/features/accounts/logins.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { formatMoment } from '#renderer/ui/format.ts'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import type { CredentialSummary } from '#shared/model/accounts'
import { WebAddress } from '#shared/text/address'
import { useDraft } from './draft.ts'

const MOST_NAMED = 3
const either = new Intl.ListFormat('en', { type: 'disjunction' })

function namesOf(credentials: CredentialSummary[]): string {
  const names = credentials.slice(0, MOST_NAMED).map(({ name }) => `“${name}”`)
  const more = credentials.length - names.length
  return either.format(more > 0 ? [...names, `${more} more`] : names)
}

/** What the vault holds for the start address. */
export function SignIn(): ReactNode {
  const draft = useDraft()
  const { data: url } = WebAddress.safeParse(draft.url)
  const logins = useQuery('logins.list', url ? { url } : null).data ?? []
  const credentials = useQuery('credentials.list', url ? { url } : null).data ?? []
  const login = loginAmong(logins, draft.login)
  const hint = login
    ? login.inProfile
      ? 'Runs in its own browser profile.'
      : `Starts signed in, as it was on ${formatMoment(Date.parse(login.updatedAt))}.`
    : 'Choose one to start signed in.'

  return (
    <>
      {logins.length > 0 && (draft.fleet || draft.browser !== 'attached') && (
        <FieldGroup>
          <Field label="Account" hint={hint}>
            {(control) => (
              <select
                {...control}
                value={login?.name ?? ''}
                onChange={(event) => useDraft.setState({ login: event.target.value || null })}
              >
                {logins.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
                <option value="">Start signed out</option>
              </select>
            )}
          </Field>
        </FieldGroup>
      )}
      {credentials.length > 0 && !login && !draft.fleet && (
        <Callout tone="plain" icon={KeyRound} title="You have a password for this site">
          <small>If the site asks, the agent can sign in as {namesOf(credentials)}.</small>
        </Callout>
      )}
    </>
  )
}
