import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { ItemList } from '#renderer/ui/layout/item-list.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import { Remark } from '#renderer/ui/layout/toolbar.tsx'
import type { Destination } from '#shared/model/alerts'
import { amount } from '#shared/text/format'
import { namer } from '#shared/text/names'
import { DesktopItem, DestinationItem } from './destination-item.tsx'
import { describe, type Service, SERVICES } from './services.tsx'

export function AlertSettings(): ReactNode {
  const { data: destinations = [] } = useStream('alerts.watchList', {})
  const [editing, setEditing] = useState<{ service: Service; saved?: Destination } | null>(null)
  const [removing, setRemoving] = useState<Destination | null>(null)
  const choices = Object.values(SERVICES).map((service) => ({ ...service, onChoose: () => setEditing({ service }) }))
  const add = (
    <Menu items={choices}>
      <Button icon={Plus}>Send alerts to…</Button>
    </Menu>
  )
  return (
    <Section title="Alerts" action={add}>
      <Remark>You are told when something that runs by itself needs you, fails, or has news for you.</Remark>
      <ItemList label="Where alerts go">
        <DesktopItem />
        {destinations.map((saved) => (
          <DestinationItem
            key={saved.name}
            destination={saved}
            onChange={() => setEditing({ service: describe(saved.settings).service, saved })}
            onRemove={() => setRemoving(saved)}
          />
        ))}
      </ItemList>
      {editing?.service.dialog(
        {
          name: editing.saved?.name ?? namer(destinations)(editing.service.name),
          isNew: !editing.saved,
          onClose: () => setEditing(null),
        },
        editing.saved?.settings,
      )}
      {removing && (
        <Confirm
          title={`Stop sending alerts to “${removing.name}”?`}
          action="Remove"
          onConfirm={() => call('alerts.remove', { name: removing.name })}
          onClose={() => setRemoving(null)}
        >
          Its settings are deleted
          {removing.waiting > 0 && `, with ${amount(removing.waiting, 'alert')} still to be sent`}.
        </Confirm>
      )}
    </Section>
  )
}
