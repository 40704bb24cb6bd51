import { CalendarClock, FileCode, type LucideIcon, Play, Table, Workflow, Zap } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import type { Query } from '#renderer/engine/use-query.ts'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { type Dependent, titleOfDependent } from '#shared/model/dependents'
import styles from './dependents.module.css'

const ICONS: Record<Dependent['kind'], LucideIcon> = {
  schedule: CalendarClock,
  trigger: Zap,
  batch: Table,
  routine: Workflow,
  script: FileCode,
  run: Play,
}

export function DependentList({ dependents }: { dependents: Dependent[] }): ReactNode {
  if (dependents.length === 0) return null
  return (
    <ul className={styles.dependents} aria-label="What depends on it">
      {dependents.map((dependent, index) => (
        <li key={index}>
          <Callout tone="plain" icon={ICONS[dependent.kind]} title={titleOfDependent(dependent)}>
            {dependent.effect}
          </Callout>
        </li>
      ))}
    </ul>
  )
}

/** It cannot be confirmed before it has said what depends on the thing. */
export function ConfirmRemoval({
  dependents: { data, error },
  ...confirm
}: ComponentProps<typeof Confirm> & { dependents: Query<Dependent[]> }): ReactNode {
  const details = (
    <>
      <ModalProblem title="What depends on it is not known" problem={error ?? null} />
      <DependentList dependents={data ?? []} />
    </>
  )
  return <Confirm {...confirm} details={details} isWaiting={!data} />
}
