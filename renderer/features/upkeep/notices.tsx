import { ArchiveRestore, FileWarning } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { call } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import styles from '#renderer/features/fleet/fleet.module.css'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatAmount, formatMoment } from '#renderer/ui/format.ts'
import { fragmentOf } from '#shared/model/route'
import { type Restore, UNKNOWN_SINCE, vaultInWords } from '#shared/model/upkeep'

const backupOf = ({ writtenAt }: Restore): string => `The backup of ${formatMoment(Date.parse(writtenAt))}`

/** In the sidebar, so that it is seen from every screen. */
export function UpkeepWarning(): ReactNode {
  const { damage = [], pendingRestore, finishedRestore } = useStream('upkeep.status', {}).data ?? {}
  const link = { className: styles.warning, href: fragmentOf({ screen: 'settings' }) }
  return (
    <>
      {damage.length > 0 && (
        <a {...link} data-tone="bad">
          <FileWarning />
          {formatAmount(damage.length, 'file')} cannot be read
        </a>
      )}
      {(pendingRestore ?? finishedRestore) && (
        <a {...link} data-tone="waiting">
          <ArchiveRestore />
          {pendingRestore ? 'A restore waits for the next start' : 'Restored from a backup. Schedules are paused.'}
        </a>
      )}
    </>
  )
}

function PendingRestore({ restore }: { restore: Restore }): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  // The button that begins a restore is at the other end of the screen.
  useEffect(() => {
    box.current?.scrollIntoView({ block: 'center' })
  }, [])
  const cancel = <Button onClick={() => attempt(call('backup.cancelRestore', {}))}>Cancel the restore</Button>
  return (
    <div ref={box} role="alert">
      <Callout tone="waiting" icon={ArchiveRestore} title={`${backupOf(restore)} is ready`} action={cancel}>
        Quit Wheelhouse and start it again to finish. Whatever you do until then is set aside with the rest.
        <small>{vaultInWords(restore)}</small>
      </Callout>
    </div>
  )
}

export function UpkeepNotices(): ReactNode {
  const { damage = [], pendingRestore, finishedRestore } = useStream('upkeep.status', {}).data ?? {}
  const showFolder = desktop && (
    <Button onClick={() => attempt(call('upkeep.showDataFolder', {}))}>Open the folder</Button>
  )
  const dismiss = <Button onClick={() => attempt(call('backup.dismissRestore', {}))}>Got it</Button>
  return (
    <>
      {pendingRestore && <PendingRestore restore={pendingRestore} />}
      {finishedRestore && !pendingRestore && (
        <Callout
          tone="waiting"
          icon={ArchiveRestore}
          title={`${backupOf(finishedRestore)} is restored`}
          action={dismiss}
        >
          {UNKNOWN_SINCE}
          <small>{vaultInWords(finishedRestore)}</small>
        </Callout>
      )}
      {damage.map((words) => (
        <Callout key={words} tone="bad" icon={FileWarning} title="A file cannot be read" action={showFolder}>
          {words}
          <small>It is left as it is. Whatever does not need it works as usual.</small>
        </Callout>
      ))}
    </>
  )
}
