import { ListPlus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { Insertion } from '#shared/commands/recordings'
import { insertSteps } from '../insertion.ts'
import review from '../review.module.css'

export function InsertBar({ recordingId, insertion }: { recordingId: string; insertion: Insertion }): ReactNode {
  const [busy, start] = useTask()
  return (
    <footer className={review.onward}>
      <p>These steps were shown for one place in a routine. You can edit them there before you save it.</p>
      <Button
        look="primary"
        icon={ListPlus}
        busy={busy}
        onClick={() => start(() => insertSteps(recordingId, insertion))}
      >
        Add the steps
      </Button>
    </footer>
  )
}
