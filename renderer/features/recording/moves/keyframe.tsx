import { ImageOff, ListPlus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { placeOver } from '#renderer/features/live-view/mapping.ts'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import type { Size } from '#shared/model/geometry'
import type { RecordedMove } from '#shared/model/recordings'
import styles from './keyframe.module.css'

/** The page as it was at a move, with the move's target outlined. Give it a new `key` for each move. */
export function Keyframe({ recordingId, move }: { recordingId: string; move: RecordedMove }): ReactNode {
  const { keyframe, box } = move
  const { data, error } = useQuery('recordings.keyframe', keyframe === null ? null : { recordingId, keyframe })
  const [size, setSize] = useState<Size | null>(null)

  if (move.mark)
    return (
      <Empty icon={<ListPlus />} title="You added this step">
        Nothing was done on the page for it. You can change it among the routine’s steps.
      </Empty>
    )
  if (keyframe === null || error)
    return (
      <Empty icon={<ImageOff />} title="No picture of this step">
        <Explained>{error}</Explained>
      </Empty>
    )
  return (
    data && (
      <div className={styles.keyframe} data-tone="agent">
        <img
          src={`data:image/jpeg;base64,${data.base64}`}
          alt={`The page at this step: ${move.sentence}`}
          onLoad={({ currentTarget }) =>
            setSize({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
          }
        />
        {box && size && <div className={styles.target} style={placeOver(box, size)} />}
      </div>
    )
  )
}
