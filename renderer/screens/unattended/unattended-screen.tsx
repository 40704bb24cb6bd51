import { CalendarClock, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { openTriggerDialog, TriggerDialogs } from '#renderer/features/triggers/trigger-dialogs.tsx'
import { TriggerCards } from '#renderer/features/triggers/trigger-list.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Page } from '#renderer/ui/layout/page.tsx'
import { Unreadable } from '#renderer/ui/layout/tabs.tsx'
import { fragmentOf } from '#shared/model/route'
import { needsAttention } from '#shared/model/trigger-concerns'
import type { Trigger } from '#shared/model/triggers'

function leadOf(triggers: Trigger[]): string {
  const count = triggers.filter(needsAttention).length
  if (triggers.length === 0) return 'The routines that start by themselves.'
  if (count === 0) return 'These routines start by themselves. None needs you.'
  return `These routines start by themselves. ${count === 1 ? 'The first needs' : `The first ${count} need`} you.`
}

export function UnattendedScreen(): ReactNode {
  const { data: list, error } = useStream('triggers.watchList', {})
  const routines = useStream('routines.watchList', {}).data
  const add = (
    <Button icon={Plus} disabled={!routines?.length} onClick={() => openTriggerDialog({ to: 'pick' })}>
      Add trigger
    </Button>
  )
  return (
    <Page title="Unattended" lead={leadOf(list?.triggers ?? [])} actions={add}>
      {error && <Unreadable error={error} />}
      {list && list.triggers.length > 0 && <TriggerCards {...list} />}
      {list?.triggers.length === 0 && routines && (
        <NoItems icon={CalendarClock} title="Nothing runs by itself yet">
          <p>
            A routine can start at set times, when a file lands in a folder, or when another program calls.{' '}
            {routines.length > 0 ? 'Press “Add trigger” to choose one.' : 'Record or save a routine first.'}
          </p>
          {routines.length === 0 && <LinkButton href={fragmentOf({ screen: 'routines' })}>Make a routine</LinkButton>}
        </NoItems>
      )}
      <TriggerDialogs routines={routines ?? []} />
    </Page>
  )
}
