import { Check, RotateCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { Run } from '../state/fold.ts'
import { WhatChanged } from '../what-changed.tsx'

/** The browser of a lost worker is gone, so its job can only start over, or be left as it is. */
export function InterruptedJob({ runId, run }: { runId: string; run: Run }): ReactNode {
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
        <FormDialog
          title="Start it over?"
          action="Repeat every step"
          description="Look at the site first. If its last step went through, something could be sent or paid twice."
          failure="It has not started over"
          onSubmit={() => call('runs.resumeInterrupted', { runId })}
          onClose={() => setRetrying(false)}
        >
          <WhatChanged run={run} title="What it has changed so far" />
        </FormDialog>
      )}
    </>
  )
}
