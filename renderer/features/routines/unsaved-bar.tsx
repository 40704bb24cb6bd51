import { Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { DependentList } from '#renderer/features/dependents/dependents.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { Dependent } from '#shared/model/dependents'
import type { Procedure, Routine } from '#shared/model/routines'
import type { Edits } from './drafts.ts'
import styles from './routines.module.css'

export function UnsavedBar({ edits, routine }: { edits: Edits; routine: Routine }): ReactNode {
  const { draft, undo, discard, save } = edits
  const { version } = routine
  const [affected, setAffected] = useState<Dependent[] | null>(null)
  const [saving, start] = useTask()
  const [discarding, setDiscarding] = useState(false)
  if (!draft) return null
  const isBehind = draft.base < version

  async function saveOrAsk(procedure: Procedure): Promise<void> {
    const dependents = await call('routines.dependents', { routine: routine.id, procedure })
    if (dependents.length > 0) setAffected(dependents)
    else await save()
  }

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
      <Button look="primary" busy={saving} onClick={() => start(() => saveOrAsk(draft.procedure))}>
        {`Save as version ${version + 1}`}
      </Button>
      {affected && (
        <FormDialog
          title={`Save version ${version + 1}?`}
          description="You have changed its inputs, and this depends on them."
          action="Save"
          failure="It was not saved"
          onSubmit={save}
          onClose={() => setAffected(null)}
        >
          <DependentList dependents={affected} />
        </FormDialog>
      )}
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
