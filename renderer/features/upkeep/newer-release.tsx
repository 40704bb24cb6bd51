import { CircleArrowUp } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import styles from '#renderer/features/fleet/fleet.module.css'
import { attempt } from '#renderer/ui/feedback/errors.ts'

const ASKED_EVERY_MS = 6 * 3_600_000

export function NewerRelease(): ReactNode {
  const { data: release } = useQuery('releases.newer', {})
  // A window may stay open for weeks.
  useEffect(() => {
    const timer = setInterval(refreshQueries, ASKED_EVERY_MS)
    return () => clearInterval(timer)
  }, [])
  if (!release) return null
  return (
    <button
      type="button"
      className={styles.warning}
      data-tone="agent"
      title={release.url}
      onClick={() => attempt(call('releases.openPage', {}))}
    >
      <CircleArrowUp />
      Get Wheelhouse {release.version}
    </button>
  )
}
