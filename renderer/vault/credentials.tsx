import { FileWarning, KeyRound, Pencil, Plus, SearchX, Trash2, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { CredentialSummary } from '#shared/vault'
import { call } from '../engine/connection.ts'
import { refreshQueries } from '../engine/use-query.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { attempt } from '../ui/errors.ts'
import { formatAmount, formatOrigins } from '../ui/format.ts'
import { Pager, usePage } from '../ui/pager.tsx'
import { matches, SearchBox } from '../ui/search-box.tsx'
import { CredentialDialog } from './credential-dialog.tsx'
import type { SavedCredential } from './credential-draft.ts'
import { ImportButton } from './import-button.tsx'
import type { Imported } from './import-dialog.tsx'
import { Item, ItemList, NoItems } from './item-list.tsx'
import { openVault } from './unlocking.ts'
import styles from './vault.module.css'

const NEED = 'Credentials are kept in it.'

async function remove(name: string): Promise<void> {
  if (await openVault(NEED)) await call('credentials.remove', { name })
  refreshQueries()
}

function DeleteTheExport({ imported, onDismiss }: { imported: Imported; onDismiss: () => void }): ReactNode {
  return (
    <Callout
      tone="waiting"
      icon={FileWarning}
      title={`Imported ${formatAmount(imported.count, 'credential')}. Now delete the export.`}
      action={<IconButton label="Dismiss" icon={X} onClick={onDismiss} />}
    >
      {imported.fileName} still holds every password in plain text. Delete it, and empty the trash.
    </Callout>
  )
}

export function Credentials({ credentials }: { credentials: CredentialSummary[] }): ReactNode {
  const [search, setSearch] = useState('')
  const [editing, setEditing] = useState<{ saved: SavedCredential | null } | null>(null)
  const [removing, setRemoving] = useState<string | null>(null)
  const [imported, setImported] = useState<Imported | null>(null)
  const found = credentials.filter(({ name, origins }) => matches(search, [name, ...origins]))
  const [shown, paging] = usePage(found, search)

  async function edit(summary: CredentialSummary | null): Promise<void> {
    if (!(await openVault(NEED))) return
    const saved = summary && { ...summary, username: await call('credentials.username', { name: summary.name }) }
    setEditing({ saved })
  }

  return (
    <>
      <div className={styles.tools}>
        <SearchBox label="Search by name or site" value={search} onChange={setSearch} />
        <ImportButton onImported={setImported} />
        <Button look="primary" icon={Plus} onClick={() => attempt(edit(null))}>
          Add credential
        </Button>
      </div>
      <div className={styles.announced} aria-live="polite">
        {imported && <DeleteTheExport imported={imported} onDismiss={() => setImported(null)} />}
      </div>
      {credentials.length === 0 && (
        <NoItems icon={KeyRound} title="No credentials">
          Add one, and the agent can sign in to that site by itself. Or import the CSV file that Chrome, Firefox,
          Bitwarden or 1Password exports.
        </NoItems>
      )}
      {credentials.length > 0 && found.length === 0 && (
        <NoItems icon={SearchX} title="Nothing matches">
          Try a part of the name or of the site’s address.
        </NoItems>
      )}
      {found.length > 0 && (
        <ItemList label="Credentials">
          {shown.map((credential) => (
            <Item
              key={credential.name}
              icon={KeyRound}
              name={credential.name}
              tag={credential.hasTotp ? 'One-time codes' : undefined}
              detail={formatOrigins(credential.origins)}
              at={credential.updatedAt}
              event="Saved"
            >
              <IconButton label={`Change ${credential.name}`} icon={Pencil} onClick={() => attempt(edit(credential))} />
              <IconButton
                label={`Remove ${credential.name}`}
                icon={Trash2}
                onClick={() => setRemoving(credential.name)}
              />
            </Item>
          ))}
        </ItemList>
      )}
      <Pager {...paging} />
      {editing && <CredentialDialog saved={editing.saved} onClose={() => setEditing(null)} />}
      {removing && (
        <Confirm
          title={`Remove “${removing}”?`}
          action="Remove credential"
          onConfirm={() => remove(removing)}
          onClose={() => setRemoving(null)}
        >
          Its password and any TOTP seed are deleted for good. A run that needs it will ask you to sign in.
        </Confirm>
      )}
    </>
  )
}
