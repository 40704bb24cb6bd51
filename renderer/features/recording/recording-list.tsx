import { CircleDot, Clapperboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { LinkButton } from '#renderer/ui/controls/button.tsx'
import { formatAmount, formatSite } from '#renderer/ui/format.ts'
import { Item, ItemList } from '#renderer/ui/layout/item-list.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import type { RecordingSummary } from '#shared/commands/recordings'
import { fragmentOf } from '#shared/model/route'
import { DeleteRecording } from './delete-recording.tsx'

function RecordingItem({ id, url, createdAt, isActive, moveCount, draftName }: RecordingSummary): ReactNode {
  return (
    <Item
      icon={isActive ? CircleDot : Clapperboard}
      name={draftName || `Recording of ${formatSite(url)}`}
      tag={isActive ? 'Recording now' : 'Not saved yet'}
      detail={`${formatAmount(moveCount, 'step')} on ${formatSite(url)}`}
      at={createdAt}
      event="Recorded"
    >
      {isActive ? (
        <LinkButton href={fragmentOf({ screen: 'run', runId: id })}>Go on recording</LinkButton>
      ) : (
        <>
          <LinkButton href={fragmentOf({ screen: 'recording', recordingId: id })}>Review</LinkButton>
          <DeleteRecording recordingId={id} />
        </>
      )}
    </Item>
  )
}

/** The recordings that have not yet become routines. With none, it is not there. */
export function RecordingList(): ReactNode {
  const recordings = useStream('recordings.watchList', {}).data ?? []
  if (recordings.length === 0) return null
  return (
    <Section title="Recordings to finish">
      <ItemList label="Recordings">
        {recordings.map((recording) => (
          <RecordingItem key={recording.id} {...recording} />
        ))}
      </ItemList>
    </Section>
  )
}
