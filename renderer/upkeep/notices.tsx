import { FileWarning } from 'lucide-react'
import type { ReactNode } from 'react'
import { fragmentOf } from '#shared/route'
import { useStream } from '../engine/use-stream.ts'
import styles from '../fleet/fleet.module.css'
import { Callout } from '../ui/callout.tsx'
import { formatAmount } from '../ui/format.ts'

/** In the sidebar, so that it is seen from every screen. */
export function UpkeepWarning(): ReactNode {
  const { damage = [] } = useStream('upkeep.status', {}).data ?? {}
  if (damage.length === 0) return null
  return (
    <a className={styles.warning} data-tone="bad" href={fragmentOf({ screen: 'settings' })}>
      <FileWarning />
      {formatAmount(damage.length, 'file')} cannot be read
    </a>
  )
}

export function UpkeepNotices(): ReactNode {
  const { damage = [] } = useStream('upkeep.status', {}).data ?? {}
  return damage.map((words) => (
    <Callout key={words} tone="bad" icon={FileWarning} title="A file cannot be read">
      {words}
      <small>It is left as it is. Whatever does not need it works as usual.</small>
    </Callout>
  ))
}
