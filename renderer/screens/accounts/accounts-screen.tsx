import { Lock, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Accounts } from '#renderer/features/accounts/accounts.tsx'
import styles from '#renderer/features/accounts/accounts.module.css'
import { UnlockForm, wordsFor } from '#renderer/features/accounts/vault/unlock-form.tsx'
import type { ClosedVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { StandingApprovals } from '#renderer/features/approvals/standing-approvals.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import { queryTab, Tabs, Unreadable } from '#renderer/ui/layout/tabs.tsx'
import type { VaultStatus } from '#shared/model/accounts'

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

export function AccountsScreen(): ReactNode {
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
          queryTab('Always allowed', approvals, (all) => <StandingApprovals approvals={all} />),
        ]}
      />
    </Page>
  )
}
