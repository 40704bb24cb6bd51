import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { call, useIsAlone } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { show } from '#renderer/ui/navigation.ts'
import { insertSteps } from './insertion.ts'

const review = (recordingId: string): void => show({ screen: 'recording', recordingId })

export function FinishButton({ runId }: { runId: string }): ReactNode {
  const isAlone = useIsAlone()
  const insertion = useStream('recordings.watch', { runId }).data?.insertion
  const [busy, start] = useTask()

  async function finish(): Promise<void> {
    await call('recordings.stop', { runId })
    if (isAlone) return
    if (!insertion) return review(runId)
    await insertSteps(runId, insertion).catch((error: unknown) => {
      review(runId)
      throw error
    })
  }

  return (
    <Button look="primary" command="finishRecording" icon={Check} busy={busy} onClick={() => start(finish)}>
      Finish recording
    </Button>
  )
}

export function ReviewButton({ runId }: { runId: string }): ReactNode {
  if (useIsAlone()) return <p>Review it in the Wheelhouse window, under Routines.</p>
  return (
    <Button look="primary" onClick={() => review(runId)}>
      Review the recording
    </Button>
  )
}
