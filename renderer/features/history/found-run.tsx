import { FileDown, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { RunNotes } from '#renderer/features/run-status/run-notes.tsx'
import { STARTERS, statusOf } from '#renderer/features/run-status/statuses.ts'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatAmount, formatBytes, formatSite } from '#renderer/ui/format.ts'
import type { FoundRun } from '#shared/model/history'
import { fragmentOf } from '#shared/model/route'
import { explain } from '#shared/text/explain'
import styles from './history.module.css'

const time = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

/** What a run waits for, why it failed, or else its result. */
export function gistOf({ reason, error, outcome, status }: FoundRun): string | null {
  const trouble = reason ?? error ?? (status === 'succeeded' ? null : outcome)
  return trouble ? explain(trouble) : outcome
}

export function FoundRunRow({ run }: { run: FoundRun }): ReactNode {
  const { label, tone, icon: Icon } = statusOf(run)
  const starter = run.client ?? (run.startedBy && STARTERS[run.startedBy].phrase)
  const unlisted = run.downloadCount - run.downloads.length
  const open = (path: string, reveal: boolean): void =>
    attempt(call('runs.openDownload', { runId: run.id, path, reveal }))
  return (
    <li className={styles.run} data-tone={tone}>
      <a href={fragmentOf({ screen: 'run', runId: run.id })} title={run.goal} draggable={false}>
        <Icon />
        <strong>{run.goal}</strong>
        <time dateTime={run.createdAt}>{time.format(Date.parse(run.createdAt))}</time>
        <span>
          {[label, run.isRemote && 'Worker', formatSite(run.url), starter, run.values, gistOf(run)]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <RunNotes run={run} />
      </a>
      {run.downloads.map(({ path, name, bytes }) => (
        <div key={path} className={styles.download}>
          <FileDown />
          <p title={path}>
            <bdi>{name}</bdi> <small>{formatBytes(bytes)}</small>
          </p>
          <Button aria-label={`Open ${name}`} onClick={() => open(path, false)}>
            Open
          </Button>
          <IconButton label="Show in folder" icon={FolderOpen} onClick={() => open(path, true)} />
        </div>
      ))}
      {unlisted > 0 && <p className={styles.more}>The run lists {formatAmount(unlisted, 'more download')}.</p>}
    </li>
  )
}
