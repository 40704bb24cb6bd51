import { KeyRound, TriangleAlert } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { TaughtChanges } from '#renderer/features/changes/taught-changes.tsx'
import type { RecordedMove } from '#shared/model/recordings'
import styles from './move-row.module.css'

interface MoveRowProps extends ComponentProps<'li'> {
  move: RecordedMove
  number: number
}

export function MoveRow({ move, number, children, ...rest }: MoveRowProps): ReactNode {
  return (
    <li className={styles.row} {...rest}>
      <span className={styles.number}>{number}</span>
      <p className={styles.sentence}>{move.sentence}</p>
      {move.entry && (
        <p className={styles.remark} data-tone="plain">
          <KeyRound />
          {move.entry === 'username'
            ? 'The routine will sign in with your account.'
            : 'What you typed is not recorded.'}
        </p>
      )}
      {move.writes && move.writes.length > 0 && <TaughtChanges writes={move.writes} />}
      {move.warning && (
        <p className={styles.remark} data-tone="waiting">
          <TriangleAlert />
          {move.warning}
        </p>
      )}
      {children}
    </li>
  )
}
