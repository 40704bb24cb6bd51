import { Check, Hand, SearchX } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { onSingleClick, useArmed } from '#renderer/ui/hooks/use-armed.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import type { MissingRow } from '#shared/model/missing-rows'

interface StepQuestionProps {
  runId: string
  reason: string
}

type Answer = (send: () => Promise<null>) => { disabled: boolean; onClick: ReturnType<typeof onSingleClick> }

/** The props of a button that answers. The next question may take this one's place at once. */
function useAnswer(): Answer {
  const [busy, start] = useTask()
  const armed = useArmed()
  return (send) => ({ disabled: busy || !armed, onClick: onSingleClick(() => start(send)) })
}

function RetryOrSkip({ runId, answer }: { runId: string; answer: Answer }): ReactNode {
  return (
    <CardButtons>
      <Button {...answer(() => call('runs.resume', { runId }))}>Try again</Button>
      <Button {...answer(() => call('runs.skipStep', { runId }))}>Skip this step</Button>
    </CardButtons>
  )
}

export function LostStep({ runId, reason, mayTeach }: StepQuestionProps & { mayTeach: boolean }): ReactNode {
  const answer = useAnswer()
  const footer = (
    <>
      <RetryOrSkip runId={runId} answer={answer} />
      <CardButtons>
        <Button {...answer(() => call('runs.takeControl', { runId }))}>Take control</Button>
        {mayTeach && (
          <Button look="primary" {...answer(() => call('runs.takeControl', { runId, teach: true }))}>
            Teach this step
          </Button>
        )}
      </CardButtons>
    </>
  )
  return (
    <Card tone="waiting" icon={SearchX} title="This step cannot be done" footer={footer}>
      <p>
        <Explained>{reason}</Explained>
      </p>
      {mayTeach && (
        <small>Teach it by doing it yourself. That is recorded, and you can keep it for the next run.</small>
      )}
    </Card>
  )
}

export function RowNotFound({ runId, missingRow }: { runId: string; missingRow: MissingRow }): ReactNode {
  const answer = useAnswer()
  const [lastToNeedRow, setLast] = useState(missingRow.likelyLastId)
  const footer = (
    <>
      <RetryOrSkip runId={runId} answer={answer} />
      <CardButtons>
        <Button look="primary" {...answer(() => call('runs.takeControl', { runId, teach: true, lastToNeedRow }))}>
          Show what to do in this case
        </Button>
      </CardButtons>
    </>
  )
  return (
    <Card tone="waiting" icon={SearchX} title={`There is no row for ${missingRow.row}`} footer={footer}>
      <p>Show what to do when a row is missing, such as adding it. You can keep that for later runs.</p>
      {missingRow.steps.length > 1 && (
        <SelectField
          label="In place of the steps up to"
          options={missingRow.steps.map(({ id, label }) => ({ value: id, label }))}
          value={lastToNeedRow}
          onChange={setLast}
        />
      )}
    </Card>
  )
}

export function PersonsStep({ runId, reason }: StepQuestionProps): ReactNode {
  const answer = useAnswer()
  const footer = (
    <CardButtons>
      <Button icon={Check} {...answer(() => call('runs.skipStep', { runId }))}>
        It is done
      </Button>
      <Button look="primary" {...answer(() => call('runs.takeControl', { runId }))}>
        Take control
      </Button>
    </CardButtons>
  )
  return (
    <Card tone="waiting" icon={Hand} title="This step is yours" footer={footer}>
      <p>{reason}</p>
      <small>The routine goes on once you hand back, or say that it is done.</small>
    </Card>
  )
}
