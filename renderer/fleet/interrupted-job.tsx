import { Check, RotateCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../engine/connection.ts'
import { Button } from '../ui/button.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { useTask } from '../ui/use-task.ts'

/** The browser of a lost worker is gone, so its job can only start over, or be left as it is. */
export function InterruptedJob({ runId }: { runId: string }): ReactNode {
  const [isRetrying, setRetrying] = useState(false)
  const [closing, close] = useTask()
  return (
    <>
      <Button icon={RotateCw} onClick={() => setRetrying(true)}>
        Start it over
      </Button>
      <Button icon={Check} busy={closing} onClick={() => close(() => call('runs.stop', { runId }))}>
        Leave it as it is
      </Button>
      {isRetrying && (
        <Confirm
          title="Start it over?"
          action="Repeat every step"
          onConfirm={() => call('runs.resumeInterrupted', { runId })}
          onClose={() => setRetrying(false)}
        >
          Look at the site first. If the last step went through, something would be sent or paid twice.
        </Confirm>
      )}
    </>
  )
}
