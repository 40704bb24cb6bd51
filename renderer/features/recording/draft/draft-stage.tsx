import { CircleCheck, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Offer } from '#renderer/features/accounts/offers/offer-card.tsx'
import { ProcedureEditor } from '#renderer/features/steps/procedure-editor.tsx'
import { WorkLog } from '#renderer/features/steps/work-log.tsx'
import { SendBox } from '#renderer/ui/controls/send-box.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import type { DraftView, RecordingView } from '#shared/commands/recordings'
import type { ModelWork } from '#shared/model/drafts'
import review from '../review.module.css'
import { revise, useDraftingModel } from '../revise.ts'
import { Warnings } from '../warnings.tsx'
import styles from './draft-stage.module.css'
import { ImproveButton } from './improve-button.tsx'
import { ModelQuestionCard } from './model-question.tsx'
import { Proposals } from './proposals.tsx'
import { RowQuestionCard } from './row-question.tsx'

function ReviseBox({ recordingId, work }: { recordingId: string; work: ModelWork | null }): ReactNode {
  if (!useDraftingModel()) return null
  return (
    <SendBox
      name={`revision ${recordingId}`}
      aria-label="Say what should change"
      placeholder="Say what should change…"
      action="Change the steps"
      isHeld={work?.status === 'working'}
      onSend={(request) => revise({ recordingId, request })}
    />
  )
}

export function DraftStage({ recording, draft }: { recording: RecordingView; draft: DraftView }): ReactNode {
  const { id: recordingId, work } = recording
  const { procedure, rowQuestions, modelQuestions, proposals, cautions } = draft
  const isWorking = work?.status === 'working'
  const isSettled = rowQuestions.length + modelQuestions.length === 0
  return (
    <>
      <div className={styles.editor}>
        <fieldset disabled={isWorking} aria-label="The routine" aria-busy={isWorking}>
          <ProcedureEditor
            owner={{ recordingId }}
            moreProblems={draft.problems}
            procedure={procedure}
            onChange={(edited) => attempt(call('recordings.editDraft', { recordingId, procedure: edited }))}
          />
        </fieldset>
      </div>
      <aside className={review.side} aria-label="Questions and changes">
        <div className={styles.talk}>
          {work && <WorkLog work={work} onCancel={() => attempt(call('recordings.cancelWork', { recordingId }))} />}
          {!isWorking && (
            <>
              {rowQuestions.map((question) => (
                <RowQuestionCard
                  key={question.row}
                  recordingId={recordingId}
                  question={question}
                  steps={procedure.steps}
                />
              ))}
              {modelQuestions.map((question) => (
                <ModelQuestionCard key={question.id} recordingId={recordingId} question={question} />
              ))}
              <Warnings {...recording} />
              {cautions.map(({ title, text }) => (
                <Callout key={title + text} tone="waiting" icon={TriangleAlert} title={title}>
                  <small>{text}</small>
                </Callout>
              ))}
              {isSettled && !work && (
                <Callout tone="plain" icon={CircleCheck} title="Ready to save">
                  <small>Check the steps, then name the routine and save it.</small>
                </Callout>
              )}
              <Proposals recordingId={recordingId} proposals={proposals} />
              <ImproveButton recordingId={recordingId} draft={draft} />
            </>
          )}
        </div>
        <Offer runId={recordingId} hidden={!isSettled} />
        <ReviseBox recordingId={recordingId} work={work} />
      </aside>
    </>
  )
}
