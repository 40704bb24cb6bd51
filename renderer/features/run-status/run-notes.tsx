import { Fragment, type ReactNode } from 'react'
import { notesOf } from '#shared/model/runs/run-facts'
import styles from './run-notes.module.css'
import type { ListedRun } from './statuses.ts'

/** A line of its own in every list of runs, so that a long goal or error never cuts it off. */
export function RunNotes({ run }: { run: ListedRun }): ReactNode {
  const notes = notesOf(run)
  if (notes.length === 0) return null
  return (
    <small className={styles.notes}>
      {notes.map(({ text, isWarning }, index) => (
        <Fragment key={text}>
          {index > 0 && ' · '}
          <span data-warning={isWarning}>{text}</span>
        </Fragment>
      ))}
    </small>
  )
}
