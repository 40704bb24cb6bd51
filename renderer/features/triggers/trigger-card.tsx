import { CalendarClock, Ellipsis, FolderInput, KeyRound, Pause, Pencil, Play, Trash2, Webhook } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { fragmentOf } from '#shared/model/route'
import { isOver } from '#shared/model/runs'
import { explainSkip } from '#shared/model/schedules'
import { isActive, type Trigger } from '#shared/model/triggers'
import { Concerns } from './concerns.tsx'
import { LastRunRows, Row } from './last-run.tsx'
import { openTriggerDialog } from './trigger-dialogs.tsx'
import styles from './triggers.module.css'
import { isSpent, nextInWords, outlineOf } from './words.ts'

const ICONS = { time: CalendarClock, folder: FolderInput, address: Webhook }

function Actions({ trigger }: { trigger: Trigger }): ReactNode {
  const { id: triggerId, start, isPaused, last } = trigger
  const [isStarting, begin] = useTask()
  const setPaused = (): void => attempt(call('triggers.setPaused', { triggerId, isPaused: !isPaused }))
  return (
    <>
      {start.kind === 'time' && (
        <Button
          busy={isStarting}
          disabled={last !== null && !isOver(last.status)}
          onClick={() => begin(() => callWithVault('triggers.runNow', { triggerId }))}
        >
          Run now
        </Button>
      )}
      {!isSpent(trigger) && (
        <IconButton label={isPaused ? 'Resume' : 'Pause'} icon={isPaused ? Play : Pause} onClick={setPaused} />
      )}
      <IconButton label="Change" icon={Pencil} onClick={() => openTriggerDialog({ to: 'change', trigger })} />
      <Menu
        items={[
          start.kind === 'address' && {
            label: 'Replace the token…',
            icon: KeyRound,
            onChoose: () => openTriggerDialog({ to: 'renew', trigger }),
          },
          { label: 'Remove…', icon: Trash2, onChoose: () => openTriggerDialog({ to: 'remove', trigger }) },
        ]}
      >
        <IconButton label="More" icon={Ellipsis} />
      </Menu>
    </>
  )
}

export function TriggerCard({ trigger }: { trigger: Trigger }): ReactNode {
  const { routineId, routineName, start, timeZone, isPaused, last, skipped } = trigger
  const nameId = useId()
  const Icon = ICONS[start.kind]
  const tag = isPaused ? 'Paused' : isSpent(trigger) && last?.status === 'succeeded' && 'Done'
  return (
    <li className={styles.card} aria-labelledby={nameId}>
      <header data-tone={isActive(trigger) ? 'agent' : 'plain'}>
        <Icon />
        <div>
          <strong id={nameId}>
            <a href={fragmentOf({ screen: 'routine', routineId })}>{routineName}</a>
          </strong>
          {tag && <span className={styles.tag}>{tag}</span>}
          <p>{outlineOf(trigger)}</p>
        </div>
        <Actions trigger={trigger} />
      </header>
      <Concerns trigger={trigger} onChange={() => openTriggerDialog({ to: 'change', trigger })} />
      <dl>
        {last ? <LastRunRows last={last} timeZone={timeZone} /> : <Row name="Last run">None yet</Row>}
        {skipped && <Row name="Since then">{explainSkip(skipped, timeZone)}</Row>}
        <Row name="Next">{nextInWords(trigger)}</Row>
      </dl>
    </li>
  )
}
