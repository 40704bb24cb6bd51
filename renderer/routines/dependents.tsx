import { CalendarClock, FileCode, type LucideIcon, Play, Table, Workflow } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { type Dependent, titleOfDependent } from '#shared/model/dependents'
import type { Query } from '../engine/use-query.ts'
import { Callout } from '../ui/callout.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { ModalProblem } from '../ui/modal.tsx'
import styles from './routines.module.css'

const ICONS: Record<Dependent['kind'], LucideIcon> = {
  schedule: CalendarClock,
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
