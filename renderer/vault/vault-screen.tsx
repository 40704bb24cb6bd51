import { CircleAlert, Lock, TriangleAlert } from 'lucide-react'
import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'
import type { VaultStatus } from '#shared/vault'
import { type Query, refreshQueries, useQuery } from '../engine/use-query.ts'
import { Button } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import { formatNumber } from '../ui/format.ts'
import { Page } from '../ui/page.tsx'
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

function Unreadable({ error }: { error: string }): ReactNode {
  const action = <Button onClick={refreshQueries}>Try again</Button>
  return (
    <Callout tone="bad" icon={CircleAlert} title="This cannot be read" action={action}>
      {error}
    </Callout>
  )
}

function Tab({ value, query, children }: { value: string; query: Query<unknown[]>; children: string }): ReactNode {
  const count = query.data?.length ?? 0
  return (
    <Tabs.Trigger value={value}>
      {children} {count > 0 && <span>{formatNumber(count)}</span>}
    </Tabs.Trigger>
  )
}

function Panel({ value, query, children }: { value: string; query: Query<unknown>; children: ReactNode }): ReactNode {
  return (
    <Tabs.Content value={value} tabIndex={-1} className={styles.panel}>
      {query.error ? <Unreadable error={query.error} /> : children}
    </Tabs.Content>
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
      <Tabs.Root defaultValue="credentials">
        <Tabs.List className={styles.tabs} aria-label="In the vault">
          <Tab value="credentials" query={credentials}>
            Credentials
          </Tab>
          <Tab value="logins" query={logins}>
            Saved logins
          </Tab>
          <Tab value="approvals" query={approvals}>
            Standing approvals
          </Tab>
        </Tabs.List>
        <Panel value="credentials" query={credentials}>
          {credentials.data && <Credentials credentials={credentials.data} />}
        </Panel>
        <Panel value="logins" query={logins}>
          {logins.data && <Logins logins={logins.data} />}
        </Panel>
        <Panel value="approvals" query={approvals}>
          {approvals.data && <StandingApprovals approvals={approvals.data} />}
        </Panel>
      </Tabs.Root>
    </Page>
  )
}
