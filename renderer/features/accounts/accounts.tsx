import { AppWindow, Check, Plus, SearchX, UserRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Pager, usePage } from '#renderer/ui/controls/pager.tsx'
import { matches, SearchBox } from '#renderer/ui/controls/search-box.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import type { Account } from '#shared/model/accounts'
import { AccountDialog } from './account-dialog.tsx'
import { AccountItem } from './account-item.tsx'
import styles from './accounts.module.css'
import { BrowserSignInDialog } from './browser-sign-in-dialog.tsx'
import { ImportButton } from './import/import-button.tsx'
import type { Imported } from './import/import-dialog.tsx'
import { ImportSummary } from './import/import-summary.tsx'
import { type Removal, RemovalDialog } from './removal-dialog.tsx'
import { TermsDialog } from './terms-dialog.tsx'
import { openVault } from './vault/unlocking.ts'

/** Opens the vault, and then shows the account as it is there: a locked one has no usernames. */
async function withOpen(name: string | null, show: (account: Account | null) => void): Promise<void> {
  if (!(await openVault('Your accounts are kept in it.'))) return
  const accounts = await call('accounts.list', {})
  show(accounts.find((each) => each.name === name) ?? null)
}

export function Accounts({ accounts }: { accounts: Account[] }): ReactNode {
  const [search, setSearch] = useState('')
  const [editing, setEditing] = useState<{ saved: Account | null } | null>(null)
  const [withTerms, setWithTerms] = useState<Account | null>(null)
  const [signingIn, setSigningIn] = useState<{ name?: string; url?: string } | null>(null)
  const [removal, setRemoval] = useState<Removal | null>(null)
  const [imported, setImported] = useState<Imported | null>(null)
  const [news, setNews] = useState<string | null>(null)
  const uses = useQuery('accounts.uses', {}).data ?? []
  const found = accounts.filter(({ name, username, origins }) => matches(search, [name, username ?? '', ...origins]))
  const [shown, paging] = usePage(found, search)
  const edit = (name: string | null): void => attempt(withOpen(name, (saved) => setEditing({ saved })))
  const signIn = (name: string | null): void =>
    attempt(withOpen(name, (saved) => setSigningIn({ name: saved?.name, url: saved?.origins[0] })))

  async function onPassword(
    command: 'accounts.copyPassword' | 'accounts.swapPasswords',
    name: string,
    done: string,
  ): Promise<void> {
    if (!(await openVault('Your accounts are kept in it.'))) return
    await call(command, { name })
    setNews(done)
  }

  return (
    <>
      <div className={styles.tools}>
        <SearchBox label="Search accounts" value={search} onChange={setSearch} />
        <Button icon={AppWindow} onClick={() => signIn(null)}>
          Sign in with your browser
        </Button>
        <ImportButton onImported={setImported} />
        <Button look="primary" icon={Plus} onClick={() => edit(null)}>
          Add account
        </Button>
      </div>
      <div className={styles.announced} aria-live="polite">
        {news && <Callout tone="good" icon={Check} title={news} />}
        {imported && <ImportSummary imported={imported} onDismiss={() => setImported(null)} />}
      </div>
      {accounts.length === 0 && (
        <NoItems icon={UserRound} title="No accounts">
          Add one, and the agent can sign in to that site by itself. Or sign in during a run and keep that, or import
          the CSV file of your browser or password manager.
        </NoItems>
      )}
      {accounts.length > 0 && found.length === 0 && (
        <NoItems icon={SearchX} title="Nothing matches">
          Try a part of the name, the username or the site’s address.
        </NoItems>
      )}
      {found.length > 0 && (
        <ItemList label="Accounts">
          {shown.map((account) => (
            <AccountItem
              key={account.name}
              account={account}
              uses={uses.filter((use) => use.account === account.name)}
              onEdit={() => edit(account.name)}
              onSignIn={() => signIn(account.name)}
              onTerms={() => attempt(withOpen(account.name, setWithTerms))}
              onCopy={() =>
                attempt(
                  onPassword(
                    'accounts.copyPassword',
                    account.name,
                    `The password of “${account.name}” is on the clipboard for a minute.`,
                  ),
                )
              }
              onSwap={() =>
                attempt(
                  onPassword(
                    'accounts.swapPasswords',
                    account.name,
                    `“${account.name}” now signs in with its other password.`,
                  ),
                )
              }
              onRemove={(part) => setRemoval({ account, part })}
            />
          ))}
        </ItemList>
      )}
      <Pager {...paging} />
      {editing && <AccountDialog saved={editing.saved} onClose={() => setEditing(null)} />}
      {signingIn && <BrowserSignInDialog {...signingIn} onClose={() => setSigningIn(null)} />}
      {withTerms && <TermsDialog account={withTerms} onClose={() => setWithTerms(null)} />}
      {removal && <RemovalDialog {...removal} onClose={() => setRemoval(null)} />}
    </>
  )
}
