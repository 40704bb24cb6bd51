import { CircleQuestionMark, PencilLine, ShieldQuestionMark } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatAmount } from '#renderer/ui/format.ts'
import { kindInWords, type TaughtWrite } from '#shared/model/runs/writes'
import type { ActionStep } from '#shared/model/steps/action'
import styles from './taught-changes.module.css'

/** These seldom send anything, so a word on each about its missing record would only be noise. */
const SELDOM_WRITE = ['type', 'wait', 'scroll', 'hover', 'find', 'read', 'screenshot', 'tab', 'back', 'play']

/** The changes that a move or a step makes. `rest` ends the sentence. */
export function TaughtChanges({ writes, rest = '' }: { writes: TaughtWrite[]; rest?: string }): ReactNode {
  return (
    <p className={styles.remark} data-tone="waiting">
      <PencilLine />
      <span title={writes.map(kindInWords).join(', ')}>
        Makes {writes.length > 1 ? formatAmount(writes.length, 'change') : 'a change'}
        {rest}
      </span>
    </p>
  )
}

/** What a replay does about the changes of this step. `writes` is its record, if it has one. */
export function StepChanges({ step, writes }: { step: ActionStep; writes: TaughtWrite[] | undefined }): ReactNode {
  const asks = step.action.consequential === true
  if (writes?.length) return <TaughtChanges writes={writes} rest={asks ? ', and asks you first' : ' without asking'} />
  if (!asks && (writes || SELDOM_WRITE.includes(step.action.type))) return null
  return (
    <p className={styles.remark} data-tone="plain">
      {asks ? <ShieldQuestionMark /> : <CircleQuestionMark />}
      {asks ? 'Asks you first, every time' : 'If it changes something, it asks you the first time'}
    </p>
  )
}
