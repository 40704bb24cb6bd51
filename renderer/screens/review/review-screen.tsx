import { CircleAlert, CircleDot } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { ClosedRecording } from '#renderer/features/recording/closed-recording.tsx'
import { DeleteRecording } from '#renderer/features/recording/delete-recording.tsx'
import { DraftStage } from '#renderer/features/recording/draft/draft-stage.tsx'
import { MovesStage } from '#renderer/features/recording/moves/moves-stage.tsx'
import styles from '#renderer/features/recording/review.module.css'
import { LinkButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatMoment, formatSite } from '#renderer/ui/format.ts'
import { Title } from '#renderer/ui/layout/title.tsx'
import type { RecordingView } from '#shared/commands/recordings'
import { fragmentOf } from '#shared/model/route'

function Review({ recording }: { recording: RecordingView }): ReactNode {
  const { id, url, createdAt, draft } = recording
  const [stage, setStage] = useState(draft ? 'draft' : 'moves')
  return (
    <Tabs.Root className={styles.review} value={draft ? stage : 'moves'} onValueChange={setStage}>
      <header className={styles.top}>
        <div>
          <Title>Recording of {formatSite(url)}</Title>
          <p>{formatMoment(Date.parse(createdAt))}</p>
        </div>
        <Tabs.List className={styles.stages} aria-label="Stage">
          <Tabs.Trigger value="moves">Review the moves</Tabs.Trigger>
          <Tabs.Trigger value="draft" disabled={!draft} title={draft ? undefined : 'Make a draft first'}>
            Finish the draft
          </Tabs.Trigger>
        </Tabs.List>
        <DeleteRecording recordingId={id} />
      </header>
      <Tabs.Content className={styles.stage} value="moves" tabIndex={-1}>
        <MovesStage recording={recording} onCompiled={() => setStage('draft')} />
      </Tabs.Content>
      <Tabs.Content className={styles.stage} value="draft" tabIndex={-1}>
        {draft && <DraftStage recordingId={id} draft={draft} work={recording.work} />}
      </Tabs.Content>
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
