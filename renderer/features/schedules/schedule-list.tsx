import { CalendarClock, Plus, Power } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Remark, Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import type { RoutineSummary } from '#shared/model/routines'
import type { Schedule } from '#shared/model/schedules'
import { ScheduleDialog } from './schedule-dialog.tsx'
import { ScheduleItem } from './schedule-item.tsx'
import { useStartsAtLogin } from './use-starts-at-login.ts'

function Upkeep({ areRunning }: { areRunning: boolean }): ReactNode {
  const [startsAtLogin, setStartsAtLogin] = useStartsAtLogin()
  if (!areRunning)
    return (
      <Callout tone="waiting" icon={Power} title="Schedules are not running yet">
        A command in a terminal has this data folder. They run once it has ended.
      </Callout>
    )
  if (startsAtLogin !== false) return null
  const action = <Button onClick={() => setStartsAtLogin(true)}>Start at login</Button>
  return (
    <Callout tone="plain" icon={Power} title="Schedules run only while Wheelhouse does" action={action}>
      It can start with your computer, and wait in the tray.
    </Callout>
  )
}

interface ScheduleListProps {
  routine: RoutineSummary
  schedules: Schedule[]
  areRunning: boolean
}

export function ScheduleList({ routine, schedules, areRunning }: ScheduleListProps): ReactNode {
  const [editing, setEditing] = useState<{ saved?: Schedule } | null>(null)
  const [removing, setRemoving] = useState<Schedule | null>(null)
  return (
    <>
      <Toolbar>
        <Remark>You are notified when a scheduled run needs you, or fails.</Remark>
        <Button icon={Plus} onClick={() => setEditing({})}>
          Add schedule
        </Button>
      </Toolbar>
      {schedules.length === 0 ? (
        <NoItems icon={CalendarClock} title="No schedules">
          Say when it should run by itself, such as “every weekday at 9”.
        </NoItems>
      ) : (
        <>
          <ItemList label="Schedules">
            {schedules.map((saved) => (
              <ScheduleItem
                key={saved.id}
                schedule={saved}
                onChange={() => setEditing({ saved })}
                onRemove={() => setRemoving(saved)}
              />
            ))}
          </ItemList>
          <Upkeep areRunning={areRunning} />
        </>
      )}
      {editing && <ScheduleDialog routine={routine} saved={editing.saved} onClose={() => setEditing(null)} />}
      {removing && (
        <Confirm
          title="Remove this schedule?"
          action="Remove schedule"
          onConfirm={() => call('schedules.remove', { scheduleId: removing.id })}
          onClose={() => setRemoving(null)}
        >
          {removing.words}. A run that it has started goes on.
        </Confirm>
      )}
    </>
  )
}
