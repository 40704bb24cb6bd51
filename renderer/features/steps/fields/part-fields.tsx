import type { ReactNode } from 'react'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { Part } from '#shared/model/readings'
import styles from './fields.module.css'

interface PartFieldsProps {
  /** Absent for the whole text. */
  part: Part | undefined
  onChange: (part: Part | undefined) => void
}

/** The words between which a value stands. */
export function PartFields({ part = { of: 'text' }, onChange }: PartFieldsProps): ReactNode {
  function change(bounds: Pick<Part, 'after' | 'before'>): void {
    const next = { ...part, ...bounds }
    onChange(next.of === 'text' && !next.after && !next.before ? undefined : next)
  }
  return (
    <div className={styles.pair}>
      <TextField
        label="Only what stands after"
        placeholder="Optional"
        value={part.after ?? ''}
        onChange={(after) => change({ after: after || undefined })}
      />
      <TextField
        label="And before"
        placeholder="Optional"
        value={part.before ?? ''}
        onChange={(before) => change({ before: before || undefined })}
      />
    </div>
  )
}
