import { Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/button.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { useTask } from '../ui/use-task.ts'
import styles from './routines.module.css'
import type { Edits } from './use-edits.ts'

export function UnsavedBar({ edits, version }: { edits: Edits; version: number }): ReactNode {
  const { draft, undo, discard, save } = edits
  const [saving, start] = useTask()
  const [discarding, setDiscarding] = useState(false)
  if (!draft) return null
  const isBehind = draft.base < version
  return (
    <section className={styles.unsaved} data-tone={isBehind ? 'waiting' : 'plain'} aria-label="Unsaved edits">
      <p>
        <strong>Not saved yet</strong>
        <small>
          {isBehind
            ? `You edited version ${draft.base}. Saving leaves out what version ${version} has changed since.`
            : `Runs use version ${version} until you save.`}
        </small>
      </p>
      <Button look="quiet" icon={Undo2} disabled={!undo} onClick={undo}>
        Undo
      </Button>
      <Button onClick={() => setDiscarding(true)}>Discard</Button>
      <Button look="primary" busy={saving} onClick={() => start(save)}>
        {`Save as version ${version + 1}`}
      </Button>
      {discarding && (
        <Confirm
          title="Discard your edits?"
          action="Discard edits"
          onConfirm={async () => discard()}
          onClose={() => setDiscarding(false)}
        >
          The routine stays as it is in version {version}.
        </Confirm>
      )}
    </section>
  )
}
