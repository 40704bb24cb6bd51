import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { formatSite } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { RunRequest } from '#shared/model/runs'
import { WebAddress } from '#shared/text/address'
import styles from './fleet.module.css'

type Fleet = RunRequest['fleet']

interface FleetChoiceProps {
  /** The start page. */
  url: string
  login: string | null
  fleet: Fleet
  onChange: (fleet: Fleet) => void
}

function Grants({ url, fleet, onChange }: FleetChoiceProps & { fleet: NonNullable<Fleet> }): ReactNode {
  const { data: address } = WebAddress.safeParse(url)
  const ofSite = useQuery('credentials.list', address ? { url: address } : null).data ?? []
  const granted = fleet.credentials
  const names = [...new Set([...ofSite.map(({ name }) => name), ...granted])]
  return names.map((name) => (
    <div key={name} className={styles.grant}>
      <Checkbox
        label={`Send the password of “${name}” along`}
        hint="The worker holds it until the run ends. Without it, a sign-in waits for you."
        checked={granted.includes(name)}
        onChange={(grants) =>
          onChange({ credentials: grants ? [...granted, name] : granted.filter((each) => each !== name) })
        }
      />
    </div>
  ))
}

/** Where a run is to go, and which secrets go with it. Nothing shows until a server is connected. */
export function FleetChoice(props: FleetChoiceProps): ReactNode {
  const { login, fleet, onChange } = props
  const server = useStream('fleet.status', {}).data
  if (!server && !fleet) return null
  const sent = login ? `, signed in as “${login}”` : ''
  return (
    <div className={styles.choice}>
      <Checkbox
        label="Run on the workers"
        hint={`It goes to ${server?.url ? formatSite(server.url) : 'their server'}${sent}. You can still watch and take control.`}
        checked={fleet !== undefined}
        onChange={(isRemote) => onChange(isRemote ? { credentials: [] } : undefined)}
      />
      {fleet && <Grants {...props} fleet={fleet} />}
    </div>
  )
}
