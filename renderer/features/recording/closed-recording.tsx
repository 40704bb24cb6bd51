import { Clapperboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { Offer } from '#renderer/features/accounts/offers/offer-card.tsx'
import { LinkButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { fragmentOf } from '#shared/model/route'
import type { Ending } from '#shared/model/runs'
import styles from './closed-recording.module.css'

export function ClosedRecording({ error, children }: { error?: string | null; children?: ReactNode }): ReactNode {
  return (
    <Empty icon={<Clapperboard />} title="This recording is closed">
      <p>It has become a routine, or was deleted. Its pictures are not kept after that.</p>
      {error && (
        <p>
          Its run ended with: <Explained>{error}</Explained>
        </p>
      )}
      <div className={styles.buttons}>
        <LinkButton href={fragmentOf({ screen: 'routines' })}>Show the routines</LinkButton>
        {children}
      </div>
    </Empty>
  )
}

interface UnlessClosedProps {
  recordingId: string
  ending: Ending | null
  /** What can still be done with the run. */
  actions: ReactNode
  children: ReactNode
}

/** A demonstration's run outlives its recording, and then has nothing of its own to show. */
export function UnlessClosed({ recordingId, ending, actions, children }: UnlessClosedProps): ReactNode {
  const { data: recording } = useStream('recordings.watch', { runId: recordingId })
  if (!ending || recording !== null) return children
  return (
    <main className={styles.gone}>
      <ClosedRecording error={ending.error}>{actions}</ClosedRecording>
      <Offer runId={recordingId} hidden={false} />
    </main>
  )
}
