import { CircleCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { ModelWork } from '#shared/drafts'
import { explainIssues, messageOf } from '#shared/errors'
import type { DraftView } from '#shared/recording-commands'
import { Procedure } from '#shared/routines'
import { call } from '../engine/connection.ts'
import { ProcedureEditor } from '../routines/procedure-editor.tsx'
import { Offer } from '../run/offer-card.tsx'
import { Callout } from '../ui/callout.tsx'
import styles from './draft-stage.module.css'
import { FinaliseBar } from './finalise-bar.tsx'
import { ModelQuestionCard } from './model-question.tsx'
import { Proposals } from './proposals.tsx'
import review from './review.module.css'
import { ReviseBox } from './revise-box.tsx'
import { RowQuestionCard } from './row-question.tsx'
import { WorkLog } from './work-log.tsx'

interface HandEdit {
  revision: number
  procedure: Procedure
  /** Why it is not saved. */
  problem?: string
}

/** Each edit is saved at once. The editor keeps its own copy, or the engine's echo would undo the next keystroke. */
function useHandEdits(recordingId: string, draft: DraftView): [HandEdit, (procedure: Procedure) => void] {
  const [edit, setEdit] = useState<HandEdit | null>(null)

  function save(procedure: Procedure): void {
    const { error } = Procedure.safeParse(procedure)
    const next = { revision: draft.revision, procedure, problem: error && explainIssues(error) }
    setEdit(next)
    if (error) return
    call('recordings.editDraft', { recordingId, procedure }).catch((failure: unknown) =>
      setEdit((latest) => (latest === next ? { ...next, problem: messageOf(failure) } : latest)),
    )
  }

  return [edit?.revision === draft.revision ? edit : draft, save]
}

interface DraftStageProps {
  recordingId: string
  draft: DraftView
  work: ModelWork | null
}

export function DraftStage({ recordingId, draft, work }: DraftStageProps): ReactNode {
  const [{ procedure, problem }, edit] = useHandEdits(recordingId, draft)
  const { rowQuestions, modelQuestions, proposals } = draft
  const isWorking = work?.status === 'working'
  const isSettled = rowQuestions.length + modelQuestions.length === 0
  return (
    <>
      <div className={styles.editor}>
        <fieldset disabled={isWorking} aria-label="The draft" aria-busy={isWorking}>
          <ProcedureEditor procedure={procedure} onChange={edit} />
        </fieldset>
      </div>
      <aside className={review.side} aria-label="Questions and revisions">
        <div className={styles.talk}>
          {work && <WorkLog recordingId={recordingId} work={work} />}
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
              {isSettled && !work && (
                <Callout tone="plain" icon={CircleCheck} title="No open questions">
                  <small>Check the steps, then name the routine and finalise it.</small>
                </Callout>
              )}
              <Proposals recordingId={recordingId} proposals={proposals} />
            </>
          )}
        </div>
        <Offer runId={recordingId} hidden={!isSettled} />
        <ReviseBox recordingId={recordingId} work={work} />
      </aside>
      <FinaliseBar recordingId={recordingId} draft={draft} isWorking={isWorking} unsaved={problem} />
    </>
  )
}
