import { type ReactNode, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { ApprovalField } from '#renderer/features/approvals/approval-field.tsx'
import { FleetChoice } from '#renderer/features/fleet/fleet-choice.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { NameField } from '#renderer/ui/forms/name-field.tsx'
import type { LoginSummary } from '#shared/model/accounts'
import type { ReplayRequest } from '#shared/model/runs'
import { WebAddress } from '#shared/text/address'

export type Options = Pick<ReplayRequest, 'environment' | 'login' | 'approve' | 'heals' | 'fleet'>

function useLoginsOf(url: string): LoginSummary[] {
  const { data: address } = WebAddress.safeParse(url)
  return useQuery('logins.list', address ? { url: address } : null).data ?? []
}

/** Until the operator chooses, a routine starts from its own account's saved sign-in. */
export function useReplayOptions(routine: string, saved?: Options): [Options, (options: Options) => void] {
  const [chosen, choose] = useState(saved)
  const login = useQuery('accounts.proposeFor', saved ? null : { routine }).data?.login ?? null
  return [chosen ?? { environment: null, login, approve: 'ask', heals: false }, choose]
}

interface ReplayOptionsProps {
  /** The routine's start page. */
  url: string
  options: Options
  /** False for a browser that has its own sign-ins. */
  takesAccount?: boolean
  onChange: (options: Options) => void
}

export function ReplayOptions({ url, options, takesAccount = true, onChange }: ReplayOptionsProps): ReactNode {
  const model = useEngine((engine) => engine.settings?.model)
  const environments = useQuery('environments.list', {}).data ?? []
  const ownLogins = useLoginsOf(url)
  // An environment may move the routine to any site.
  const allLogins = useQuery('logins.list', options.environment ? {} : null).data
  return (
    <>
      <NameField
        label="Environment"
        none="The routine’s own addresses"
        among={environments}
        value={options.environment}
        onChange={(environment) => onChange({ ...options, environment, login: null })}
      />
      {takesAccount && (
        <NameField
          label="Account"
          none="As the routine says"
          among={allLogins ?? ownLogins}
          value={options.login}
          onChange={(login) => onChange({ ...options, login })}
        />
      )}
      <ApprovalField value={options.approve} onChange={(approve) => onChange({ ...options, approve })} />
      {(model || options.heals || options.fleet) && (
        <Checkbox
          label="Let the model mend a step"
          hint="If the site has changed, it looks for the button or field that the step needs. It never changes what the step does."
          checked={options.heals}
          onChange={(heals) => onChange({ ...options, heals })}
        />
      )}
      <FleetChoice
        url={url}
        login={options.login}
        fleet={options.fleet}
        onChange={(fleet) => onChange({ ...options, fleet })}
      />
    </>
  )
}
