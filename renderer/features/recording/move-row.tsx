import { KeyRound, TriangleAlert } from 'lucide-react'
import type { ComponentProps, CSSProperties, ReactNode } from 'react'
import { TaughtChanges } from '#renderer/features/changes/taught-changes.tsx'
import { Templated } from '#renderer/features/steps/templated.tsx'
import type { RecordedMove } from '#shared/model/recordings'
import styles from './move-row.module.css'

interface MoveRowProps extends ComponentProps<'li'> {
  move: RecordedMove
  number: number
  /** How many steps it is inside. */
  depth: number
  /** That of its step, where that uses a value in place of what was typed or picked. */
  linked?: string
}

/** The depth of each move. The end of a step is shown inside it. */
export function depthsOf(moves: RecordedMove[]): number[] {
  let depth = 0
  return moves.map(({ mark }) => (mark?.kind === 'begin' ? depth++ : mark?.kind === 'end' ? depth-- : depth))
}

export function MoveRow({ move, number, depth, linked, children, ...rest }: MoveRowProps): ReactNode {
  return (
    <li className={styles.row} data-mark={move.mark?.kind} style={{ '--depth': depth } as CSSProperties} {...rest}>
      <span className={styles.number}>{number}</span>
      <p className={styles.sentence}>
        {linked || move.mark ? <Templated>{linked ?? move.sentence}</Templated> : move.sentence}
      </p>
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
