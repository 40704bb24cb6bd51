import { Lock, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { VaultStatus } from '#shared/model/accounts'
import { refreshQueries, useQuery } from '../engine/use-query.ts'
import { Callout } from '../ui/callout.tsx'
import { Page } from '../ui/page.tsx'
import { queryTab, Tabs, Unreadable } from '../ui/tabs.tsx'
import { Accounts } from './accounts.tsx'
import { StandingApprovals } from './standing-approvals.tsx'
import { UnlockForm, wordsFor } from './unlock-form.tsx'
import type { ClosedVault } from './unlocking.ts'
import styles from './vault.module.css'

function leadOf(status: VaultStatus | undefined): string {
  const lead = 'Who you are on each site. The model sees an account’s name, and never its password.'
  if (status?.state !== 'open') return lead
  return `${lead} ${status.protection === 'keychain' ? 'Your system’s keychain' : 'Your passphrase'} protects them.`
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
  const accounts = useQuery('accounts.list', {})
  const approvals = useQuery('approvals.list', {})
  return (
    <Page title="Accounts" lead={leadOf(status)}>
      {error && <Unreadable error={error} />}
      {status && status.state !== 'open' && <Closed status={status} />}
      <Tabs
        label="Accounts and approvals"
        tabs={[
          queryTab('Accounts', accounts, (all) => <Accounts accounts={all} />),
          queryTab('Standing approvals', approvals, (all) => <StandingApprovals approvals={all} />),
        ]}
      />
    </Page>
  )
}
