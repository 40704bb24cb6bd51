import { Check, Undo2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { Form } from '#renderer/ui/forms/form.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { show } from '#renderer/ui/navigation.ts'
import type { DraftView } from '#shared/commands/recordings'
import { messageOf } from '#shared/errors'
import review from '../review.module.css'
import styles from './save-bar.module.css'

function hindranceOf({ rowQuestions, modelQuestions, problems }: DraftView): string | undefined {
  const open = rowQuestions.length + modelQuestions.length
  return open > 0 ? `Answer ${formatAmount(open, 'open question')} first.` : problems[0]?.problem
}

interface SaveBarProps {
  recordingId: string
  draft: DraftView
  isWorking: boolean
}

export function SaveBar({ recordingId, draft, isWorking }: SaveBarProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null)
  const [refusal, setRefusal] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setRefusal(messageOf(error)))
  const name = typed ?? draft.name
  const hindrance = hindranceOf(draft)

  function rename(text: string): void {
    setTyped(text)
    setRefusal(null)
    attempt(call('recordings.nameDraft', { recordingId, name: text }))
  }

  async function save(): Promise<void> {
    if (!name.trim()) return setRefusal('Name the routine first.')
    const { id } = await callWithVault('recordings.finalise', { recordingId, name })
    show({ screen: 'routine', routineId: id })
  }

  return (
    <Form className={review.onward} onSubmit={() => start(save)}>
      <div className={styles.name}>
        <input
          aria-label="Name of the routine"
          placeholder="Name the routine"
          maxLength={100}
          aria-invalid={refusal !== null}
          disabled={isWorking}
          value={name}
          onChange={(event) => rename(event.target.value)}
        />
        <output data-tone={hindrance ? 'waiting' : 'bad'}>
          {!isWorking && <Explained>{hindrance ?? refusal}</Explained>}
        </output>
      </div>
      <div className={styles.buttons}>
        {draft.canUndo && (
          <Button icon={Undo2} disabled={isWorking} onClick={() => attempt(call('recordings.undo', { recordingId }))}>
            Undo
          </Button>
        )}
        <Button type="submit" look="primary" icon={Check} busy={busy} disabled={isWorking || hindrance !== undefined}>
          Save routine
        </Button>
      </div>
    </Form>
  )
}
