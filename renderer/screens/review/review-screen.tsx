import { CircleAlert, CircleDot } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { ClosedRecording } from '#renderer/features/recording/closed-recording.tsx'
import { DeleteRecording } from '#renderer/features/recording/delete-recording.tsx'
import { DraftStage } from '#renderer/features/recording/draft/draft-stage.tsx'
import { SaveBar } from '#renderer/features/recording/draft/save-bar.tsx'
import { InsertBar } from '#renderer/features/recording/moves/insert-bar.tsx'
import { MovesStage } from '#renderer/features/recording/moves/moves-stage.tsx'
import styles from '#renderer/features/recording/review.module.css'
import { LinkButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatMoment, formatSite } from '#renderer/ui/format.ts'
import { Title } from '#renderer/ui/layout/title.tsx'
import type { RecordingView } from '#shared/commands/recordings'
import { messageOf } from '#shared/errors'
import { fragmentOf } from '#shared/model/route'

/** Makes the routine's steps as soon as there is something to make them of. Returns why that failed, if it did. */
function useFirstDraft({ id: recordingId, draft, insertion, moves, leftOut }: RecordingView): string | null {
  const [problem, setProblem] = useState<string | null>(null)
  const keptCount = draft || insertion ? null : moves.length - leftOut.length
  useEffect(() => {
    if (keptCount === null) return
    call('recordings.compile', { recordingId }).catch((error: unknown) => setProblem(messageOf(error)))
  }, [recordingId, keptCount])
  return keptCount === null ? null : problem
}

function Review({ recording }: { recording: RecordingView }): ReactNode {
  const { id, url, createdAt, draft, insertion, work } = recording
  const problem = useFirstDraft(recording)
  const [chosen, choose] = useState('routine')
  const hasRoutine = !insertion && problem === null
  return (
    <Tabs.Root className={styles.review} value={hasRoutine ? chosen : 'pictures'} onValueChange={choose}>
      <header className={styles.top}>
        <div>
          <Title>Review your recording of {formatSite(url)}</Title>
          <p>{formatMoment(Date.parse(createdAt))}</p>
        </div>
        <Tabs.List className={styles.views} aria-label="View">
          <Tabs.Trigger value="routine" disabled={!hasRoutine}>
            Steps
          </Tabs.Trigger>
          <Tabs.Trigger value="pictures">Pictures</Tabs.Trigger>
        </Tabs.List>
        <DeleteRecording recordingId={id} />
      </header>
      <Tabs.Content className={styles.stage} value="routine" tabIndex={-1}>
        {draft && <DraftStage recording={recording} draft={draft} />}
      </Tabs.Content>
      <Tabs.Content className={styles.stage} value="pictures" tabIndex={-1}>
        <MovesStage recording={recording} />
      </Tabs.Content>
      {insertion ? (
        <InsertBar recordingId={id} insertion={insertion} />
      ) : (
        draft && <SaveBar recordingId={id} draft={draft} isWorking={work?.status === 'working'} />
      )}
      {problem && (
        <div className={styles.onward} role="alert">
          <p>
            <Explained>{problem}</Explained>
          </p>
        </div>
      )}
    </Tabs.Root>
  )
}

function Contents({ recordingId }: { recordingId: string }): ReactNode {
  const { data: recording, error } = useStream('recordings.watch', { runId: recordingId })
  if (recording === null) return <ClosedRecording />
  if (!recording)
    return (
      error && (
        <Empty icon={<CircleAlert />} title="This recording cannot be opened">
          <Explained>{error}</Explained>
        </Empty>
      )
    )
  if (!recording.isActive) return <Review recording={recording} />
  return (
    <Empty icon={<CircleDot />} title="This is still being recorded">
      <LinkButton href={fragmentOf({ screen: 'run', runId: recordingId })}>Go on recording</LinkButton>
    </Empty>
  )
}

export function ReviewScreen({ recordingId }: { recordingId: string }): ReactNode {
  return (
    <main>
      <Contents recordingId={recordingId} />
    </main>
  )
}
