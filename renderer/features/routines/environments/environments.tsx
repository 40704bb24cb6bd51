import { Pencil, Plus, Server, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { ConfirmRemoval } from '#renderer/features/dependents/dependents.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Remark, Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import type { Environment } from '#shared/model/routines'
import { EnvironmentDialog } from './environment-dialog.tsx'

const remove = (name: string): Promise<void> => call('environments.delete', { name }).then(refreshQueries)

const addressesOf = ({ urls }: Environment): string =>
  Object.entries(urls)
    .map(([key, url]) => `${key}: ${url}`)
    .join(' · ')

function RemoveDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  return (
    <ConfirmRemoval
      title={`Remove “${name}”?`}
      action="Remove environment"
      dependents={useQuery('environments.dependents', { name })}
      onConfirm={() => remove(name)}
      onClose={onClose}
    >
      Its addresses are forgotten.
    </ConfirmRemoval>
  )
}

export function Environments({ environments }: { environments: Environment[] }): ReactNode {
  const [editing, setEditing] = useState<{ saved?: Environment } | null>(null)
  const [removing, setRemoving] = useState<string | null>(null)
  return (
    <>
      <Toolbar>
        <Remark>An environment points a routine at another copy of its site.</Remark>
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          Add environment
        </Button>
      </Toolbar>
      {environments.length === 0 ? (
        <NoItems icon={Server} title="No environments">
          If a site has a copy for trying things out, add it as “Staging”. Then choose that when you run a routine.
        </NoItems>
      ) : (
        <ItemList label="Environments">
          {environments.map((saved) => (
            <Item key={saved.name} icon={Server} name={saved.name} detail={addressesOf(saved)}>
              <IconButton label={`Change ${saved.name}`} icon={Pencil} onClick={() => setEditing({ saved })} />
              <IconButton label={`Remove ${saved.name}`} icon={Trash2} onClick={() => setRemoving(saved.name)} />
            </Item>
          ))}
        </ItemList>
      )}
      {editing && <EnvironmentDialog saved={editing.saved} all={environments} onClose={() => setEditing(null)} />}
      {removing && <RemoveDialog name={removing} onClose={() => setRemoving(null)} />}
    </>
  )
}
