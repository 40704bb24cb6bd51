import { type ReactNode, useEffect } from 'react'
import { create } from 'zustand'
import { call } from '#renderer/engine/connection.ts'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import type { RoutineSummary } from '#shared/model/routines'
import type { Trigger } from '#shared/model/triggers'
import { RoutinePicker } from './form/routine-picker.tsx'
import { TokenDialog } from './form/token-dialog.tsx'
import { TriggerDialog } from './form/trigger-dialog.tsx'

type Opened =
  | { to: 'pick' }
  | { to: 'add'; routineId: string }
  | { to: 'change' | 'remove' | 'renew'; trigger: Trigger }
  | { to: 'copy'; trigger: Trigger; token: string }

/** Shared, so that the screen's button, a card and another dialog can each open one. */
const useOpened = create<Opened | null>(() => null)

export const openTriggerDialog = (opened: Opened | null): void => useOpened.setState(opened, true)

async function renewToken(trigger: Trigger): Promise<void> {
  openTriggerDialog({ to: 'copy', trigger, ...(await call('triggers.renewToken', { triggerId: trigger.id })) })
}

export function TriggerDialogs({ routines }: { routines: RoutineSummary[] }): ReactNode {
  const opened = useOpened()
  useEffect(() => () => openTriggerDialog(null), [])
  if (!opened) return null

  /** One dialog may have opened the next by the time that it closes. */
  function close(): void {
    if (useOpened.getState() === opened) openTriggerDialog(null)
  }

  if (opened.to === 'pick') {
    const add = (routineId: string): void => openTriggerDialog({ to: 'add', routineId })
    return <RoutinePicker routines={routines} onChoose={add} onClose={close} />
  }
  const routine = routines.find(({ id }) => id === (opened.to === 'add' ? opened : opened.trigger).routineId)
  if (!routine) return null
  switch (opened.to) {
    case 'add':
    case 'change':
      return (
        <TriggerDialog
          routine={routine}
          saved={opened.to === 'add' ? undefined : opened.trigger}
          onAdded={({ token, ...trigger }) => token && openTriggerDialog({ to: 'copy', trigger, token })}
          onClose={close}
        />
      )
    case 'copy':
      return <TokenDialog {...opened} parameters={routine.parameters} onClose={close} />
    case 'renew':
      return (
        <Confirm
          title="Replace the token?"
          action="Replace"
          onConfirm={() => renewToken(opened.trigger)}
          onClose={close}
        >
          A program that has the old one can no longer start “{routine.name}”.
        </Confirm>
      )
    case 'remove':
      return (
        <Confirm
          title={`Remove this trigger of “${routine.name}”?`}
          action="Remove trigger"
          onConfirm={() => call('triggers.remove', { triggerId: opened.trigger.id })}
          onClose={close}
        >
          “{opened.trigger.words}” no longer starts it. The routine stays, and a run that has started goes on.
        </Confirm>
      )
  }
}
