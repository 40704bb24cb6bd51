import { FileWarning, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import type { Imported } from './import-dialog.tsx'
import styles from './import.module.css'

export function ImportSummary({ imported, onDismiss }: { imported: Imported; onDismiss: () => void }): ReactNode {
  const { count, fileName, leftOut } = imported
  return (
    <Callout
      tone="waiting"
      icon={FileWarning}
      title={`Imported ${formatAmount(count, 'account')}. Now delete the export.`}
      action={<IconButton label="Dismiss" icon={X} onClick={onDismiss} />}
    >
      {fileName} still holds every password in plain text. Delete it, and empty the trash.
      {leftOut.length > 0 && (
        <section className={styles.leftOut} aria-label="Left out">
          <strong>Left out</strong>
          {leftOut.map((line) => (
            <small key={line}>{line}</small>
          ))}
        </section>
      )}
    </Callout>
  )
}
