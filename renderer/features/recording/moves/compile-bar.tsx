import { Hammer } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { create } from 'zustand'
import { call } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { RecordingView } from '#shared/commands/recordings'
import review from '../review.module.css'
import { useDraftingModel } from '../revise.ts'
import styles from './compile-bar.module.css'

/** Kept outside the screen. Otherwise, coming back to it would tick the box again, and send the moves to the model. */
const useModelChoice = create(() => ({ wantsModel: true }))

export function CompileBar({ recording, onCompiled }: { recording: RecordingView; onCompiled: () => void }): ReactNode {
  const { id: recordingId, moves, leftOut, draft, work } = recording
  const model = useDraftingModel()
  const [intent, setIntent] = useState(recording.intent)
  const wantsModel = useModelChoice((choice) => choice.wantsModel)
  const [isConfirming, setIsConfirming] = useState(false)
  const [busy, start] = useTask()

  function note(text: string): void {
    setIntent(text)
    attempt(call('recordings.setIntent', { recordingId, intent: text }))
  }

  async function compile(): Promise<void> {
    const withModel = Boolean(model) && wantsModel
    await retryUnlocked('The model’s API key is kept in it.', () =>
      call('recordings.compile', { recordingId, withModel }),
    )
    onCompiled()
  }

  return (
    <footer className={review.onward}>
      <Field stacked label="What is this chore for, and what changes from one time to the next?">
        {(control) => (
          <textarea
            {...control}
            rows={2}
            maxLength={20_000}
            placeholder="For example: download last month’s invoice of a customer, who is different each time"
            value={intent}
            onChange={(event) => note(event.target.value)}
          />
        )}
      </Field>
      <div className={styles.compile}>
        {model ? (
          <Checkbox
            label={`Send the moves to ${model.name}`}
            checked={wantsModel}
            onChange={(wants) => useModelChoice.setState({ wantsModel: wants })}
          />
        ) : (
          <small>No model is needed.</small>
        )}
        <Button
          look={draft ? 'outline' : 'primary'}
          icon={Hammer}
          busy={busy}
          disabled={moves.length === leftOut.length || work?.status === 'working'}
          onClick={() => (draft ? setIsConfirming(true) : start(compile))}
        >
          {draft ? 'Draft again' : 'Make a draft'}
        </Button>
      </div>
      {isConfirming && (
        <Confirm
          title="Make a new draft?"
          action="Replace the draft"
          onConfirm={compile}
          onClose={() => setIsConfirming(false)}
        >
          A new draft is made from the moves, without the answers and the edits in the present one.
        </Confirm>
      )}
    </footer>
  )
}
