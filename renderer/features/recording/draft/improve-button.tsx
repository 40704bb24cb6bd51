import { Sparkles } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import type { DraftView } from '#shared/commands/recordings'
import { useDraftingModel } from '../revise.ts'

/** Has the model go over the recording. Nothing is sent to it until this is confirmed. */
export function ImproveButton({ recordingId, draft }: { recordingId: string; draft: DraftView }): ReactNode {
  const model = useDraftingModel()
  const [intent, setIntent] = useState<string | null>(null)
  if (!model) return null

  async function improve(): Promise<void> {
    await call('recordings.setIntent', { recordingId, intent: intent ?? '' })
    await retryUnlocked('The model’s API key is kept in it.', () =>
      call('recordings.compile', { recordingId, withModel: true }),
    )
  }

  return (
    <>
      <Button icon={Sparkles} onClick={() => setIntent(draft.procedure.intent)}>
        Let the model improve it…
      </Button>
      {intent !== null && (
        <FormDialog
          title="Let the model improve the steps"
          description={`The steps are sent to ${model.name}. It starts again from what you recorded, without your edits and answers so far.`}
          action="Send the steps"
          failure="The steps were not sent"
          onSubmit={improve}
          onClose={() => setIntent(null)}
        >
          <TextField
            label="What is this chore for, and what changes from one time to the next?"
            placeholder="For example: download last month’s invoice of a customer, who is different each time"
            rows={3}
            value={intent}
            onChange={setIntent}
          />
        </FormDialog>
      )}
    </>
  )
}
