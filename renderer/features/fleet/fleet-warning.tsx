import { Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStream } from '#renderer/engine/use-stream.ts'
import { fragmentOf } from '#shared/model/route'
import { explain } from '#shared/text/explain'
import styles from './fleet.module.css'

/** Without the server, its runs are listed as they last were, and none of them can call the operator. */
export function FleetWarning(): ReactNode {
  const problem = useStream('fleet.status', {}).data?.problem
  if (!problem) return null
  return (
    <div role="alert">
      <a
        className={styles.warning}
        data-tone="waiting"
        href={fragmentOf({ screen: 'settings' })}
        title={explain(problem)}
      >
        <Unplug />
        Not in touch with the workers. They cannot call you.
      </a>
    </div>
  )
}
