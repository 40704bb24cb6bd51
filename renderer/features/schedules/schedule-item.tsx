import { CalendarClock, CalendarOff, Pause, Pencil, Play, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { isKept } from '#renderer/features/inputs/value-control.tsx'
import { RunNotes } from '#renderer/features/run-status/run-notes.tsx'
import { statusOf } from '#renderer/features/run-status/statuses.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Item } from '#renderer/ui/layout/item-list.tsx'
import { fragmentOf } from '#shared/model/route'
import { explainSkip, formatTime, type Schedule } from '#shared/model/schedules'
import type { LastRun } from '#shared/model/triggers'
import styles from './schedules.module.css'

function Last({
  last: { at, runId, status, reason, facts },
  timeZone,
}: {
  last: LastRun
  timeZone: string
}): ReactNode {
  const { label, tone } = statusOf({ ...facts, status })
  const Tag = runId ? 'a' : 'span'
  return (
    <>
      Last: {formatTime(at, timeZone)} ·{' '}
      <Tag className={styles.last} data-tone={tone} href={runId ? fragmentOf({ screen: 'run', runId }) : undefined}>
        {reason && status !== 'waiting' ? `${label}: ${reason}` : (reason ?? label)}
      </Tag>
      <RunNotes run={{ ...facts, status }} />
    </>
  )
}

interface ScheduleItemProps {
  schedule: Schedule
  onChange: () => void
  onRemove: () => void
}

export function ScheduleItem({ schedule, onChange, onRemove }: ScheduleItemProps): ReactNode {
  const { id, words, timeZone, isPaused, next, last, skipped, values, problem } = schedule
  const given = Object.entries(values).map(([name, value]) => `${name}: ${isKept(value) ? 'kept in the vault' : value}`)
  return (
    <Item
      icon={isPaused ? CalendarOff : CalendarClock}
      tone={isPaused ? 'plain' : 'agent'}
      name={words}
      tag={isPaused ? 'Paused' : undefined}
      detail={
        <span className={styles.lines}>
          <span>{[timeZone, ...given].join(' · ')}</span>
          {problem && (
            <span className={styles.last} data-tone="bad">
              It cannot run until you change it. {problem}
            </span>
          )}
          {next[0] && !problem && <span>Next: {formatTime(next[0], timeZone)}</span>}
          {last && (
            <span>
              <Last last={last} timeZone={timeZone} />
            </span>
          )}
          {skipped && <span>{explainSkip(skipped, timeZone)}</span>}
        </span>
      }
    >
      <IconButton
        label={isPaused ? 'Resume the schedule' : 'Pause the schedule'}
        icon={isPaused ? Play : Pause}
        onClick={() => attempt(call('schedules.setPaused', { scheduleId: id, isPaused: !isPaused }))}
      />
      <IconButton label="Change the schedule" icon={Pencil} onClick={onChange} />
      <IconButton label="Remove the schedule" icon={Trash2} onClick={onRemove} />
    </Item>
  )
}
