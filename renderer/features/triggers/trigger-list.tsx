import { CalendarClock, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Remark, Toolbar } from '#renderer/ui/layout/toolbar.tsx'
import type { RoutineSummary } from '#shared/model/routines'
import { needsAttention } from '#shared/model/trigger-concerns'
import { isActive, type Trigger, type TriggerList } from '#shared/model/triggers'
import { Hints, Obstacles } from './hints.tsx'
import { TriggerCard } from './trigger-card.tsx'
import { openTriggerDialog, TriggerDialogs } from './trigger-dialogs.tsx'
import styles from './triggers.module.css'

const rankOf = (trigger: Trigger): number =>
  trigger.last?.status === 'waiting' ? 0 : needsAttention(trigger) ? 1 : isActive(trigger) ? 2 : 3

/** Those that need you come first, and those that are paused or done last. One list, so a card that moves keeps the focus. */
export function TriggerCards({ triggers, areRunning }: TriggerList): ReactNode {
  return (
    <>
      <Obstacles areRunning={areRunning} />
      <ul className={styles.cards} aria-label="Triggers">
        {triggers
          .toSorted((a, b) => rankOf(a) - rankOf(b) || a.routineName.localeCompare(b.routineName))
          .map((trigger) => (
            <TriggerCard key={trigger.id} trigger={trigger} />
          ))}
      </ul>
      <Hints />
    </>
  )
}

export function RoutineTriggers({ routine, ...list }: TriggerList & { routine: RoutineSummary }): ReactNode {
  return (
    <>
      <Toolbar>
        <Remark>A trigger starts this routine by itself. You are told when a run needs you, or fails.</Remark>
        <Button icon={Plus} onClick={() => openTriggerDialog({ to: 'add', routineId: routine.id })}>
          Add trigger
        </Button>
      </Toolbar>
      {list.triggers.length === 0 ? (
        <NoItems icon={CalendarClock} title="No triggers">
          Give it a schedule, such as “every weekday at 9”, or let a new file or another program start it.
        </NoItems>
      ) : (
        <TriggerCards {...list} />
      )}
      <TriggerDialogs routines={[routine]} />
    </>
  )
}
