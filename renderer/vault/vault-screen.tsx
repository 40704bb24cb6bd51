import { Lock, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { VaultStatus } from '#shared/vault'
import { refreshQueries, useQuery } from '../engine/use-query.ts'
import { Callout } from '../ui/callout.tsx'
import { Page } from '../ui/page.tsx'
import { queryTab, Tabs, Unreadable } from '../ui/tabs.tsx'
import { Credentials } from './credentials.tsx'
import { Logins } from './logins.tsx'
import { StandingApprovals } from './standing-approvals.tsx'
import { UnlockForm, wordsFor } from './unlock-form.tsx'
import type { ClosedVault } from './unlocking.ts'
import styles from './vault.module.css'

function leadOf(status: VaultStatus | undefined): string {
  const lead = 'The model sees the names of what is here, and never a secret.'
  if (status?.state !== 'open') return lead
  return `${status.protection === 'keychain' ? 'Your system’s keychain' : 'Your passphrase'} protects it. ${lead}`
}

function Closed({ status }: { status: ClosedVault }): ReactNode {
  const { title, detail } = wordsFor(status)
  return (
    <Callout tone="waiting" icon={status.state === 'unavailable' ? TriangleAlert : Lock} title={title}>
      <p>{detail}</p>
      <div className={styles.unlock}>
        <UnlockForm status={status} onStatus={refreshQueries} />
      </div>
    </Callout>
  )
}

export function VaultScreen(): ReactNode {
  const { data: status, error } = useQuery('vault.status', {})
  const credentials = useQuery('credentials.list', {})
  const logins = useQuery('logins.list', {})
  const approvals = useQuery('approvals.list', {})
  return (
    <Page title="Vault" lead={leadOf(status)}>
      {error && <Unreadable error={error} />}
      {status && status.state !== 'open' && <Closed status={status} />}
      <Tabs
        label="In the vault"
        tabs={[
          queryTab('Credentials', credentials, (all) => <Credentials credentials={all} />),
          queryTab('Saved logins', logins, (all) => <Logins logins={all} />),
          queryTab('Standing approvals', approvals, (all) => <StandingApprovals approvals={all} />),
        ]}
      />
    </Page>
  )
}
