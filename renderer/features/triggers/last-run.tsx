import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { ChangeLine } from '#renderer/features/changes/change-list.tsx'
import type { FlowEvent } from '#renderer/features/run/state/fold.ts'
import { useRun } from '#renderer/features/run/state/use-run.ts'
import { remarksOnRun } from '#renderer/features/run/what-changed.tsx'
import { RunNotes } from '#renderer/features/run-status/run-notes.tsx'
import { statusOf } from '#renderer/features/run-status/statuses.ts'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatAmount } from '#renderer/ui/format.ts'
import { tallyOf } from '#shared/model/batches'
import { fragmentOf } from '#shared/model/route'
import { isOver } from '#shared/model/runs'
import { changesOf } from '#shared/model/runs/events'
import { filedInWords } from '#shared/model/runs/filing'
import { changesInWords } from '#shared/model/runs/run-facts'
import { formatTime } from '#shared/model/schedules'
import type { LastRun } from '#shared/model/triggers'
import styles from './triggers.module.css'

/** Of each sort. The run's own screen has them all. */
const MOST_SHOWN = 3

/** The run, while it waits or if it is all there is, and else its batch. */
export function hrefOf({ runId, batch, status }: LastRun): string | undefined {
  if (runId && (!batch || status === 'waiting')) return fragmentOf({ screen: 'run', runId })
  return batch && fragmentOf({ screen: 'batch', batchId: batch.id })
}

export function Row({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  )
}

function Few({ noun, href, children }: { noun: string; href: string; children: ReactNode[] }): ReactNode {
  const more = children.length - MOST_SHOWN
  return (
    <>
      {children.slice(0, MOST_SHOWN)}
      {more > 0 && <a href={href}>and {formatAmount(more, `more ${noun}`)}</a>}
    </>
  )
}

/** A value that the run compared with the time before, or something that it told you. */
function noticeOf(event: FlowEvent): ReactNode {
  if (event.type === 'told') return event.text
  if (event.type !== 'branch' || !event.memos) return null
  return <Templated>{event.holds ? event.sentence : `Not the case: ${event.sentence}`}</Templated>
}

function Effects({ runId, hasEnded }: { runId: string; hasEnded: boolean }): ReactNode {
  const { run } = useRun(runId)
  if (!run) return null
  const href = fragmentOf({ screen: 'run', runId })
  const changes = changesOf(run.writeEvents)
  const flow = run.entries.flatMap((entry) => (entry.kind === 'flow' ? entry.event : []))
  const notices = flow.map(noticeOf).filter(Boolean)
  const filed = flow.flatMap((event) => (event.type === 'filed' && event.outcome !== 'held' ? event : []))
  const open = (path: string): void => attempt(call('runs.openDownload', { runId, path, reveal: false }))
  return (
    <>
      {(hasEnded || changes.length > 0) && (
        <Row name="On the site">
          {hasEnded && remarksOnRun(run, changes).map((remark) => <p key={remark}>{remark}</p>)}
          <Few noun="change" href={href}>
            {changes.map((change) => (
              <div key={change.id}>
                <p>{change.sentence}</p>
                <ChangeLine change={change} isPending={!hasEnded} />
              </div>
            ))}
          </Few>
        </Row>
      )}
      {notices.length > 0 && (
        <Row name="Noticed">
          <Few noun="note" href={href}>
            {notices.map((notice, index) => (
              <p key={index} className={styles.brief}>
                {notice}
              </p>
            ))}
          </Few>
        </Row>
      )}
      {run.downloads.length + filed.length > 0 && (
        <Row name="Files">
          <Few noun="addition" href={href}>
            {filed.map((event, index) => (
              <p key={index}>{filedInWords(event)}</p>
            ))}
          </Few>
          <Few noun="file" href={href}>
            {run.downloads.map(({ path, name }) => (
              <button key={path} type="button" title={path} onClick={() => open(path)}>
                Open {name}
              </button>
            ))}
          </Few>
        </Row>
      )}
    </>
  )
}

/** The rows of a trigger's card that say how its last run or batch went, and what that changed. */
export function LastRunRows({ last, timeZone }: { last: LastRun; timeZone: string }): ReactNode {
  const { at, status, facts, file, batch, runId } = last
  const { label, tone } = statusOf({ ...facts, status })
  const href = hrefOf(last)
  const Tag = href ? 'a' : 'span'
  const about = [formatTime(at, timeZone), file, batch?.counts && tallyOf(batch.counts)].filter(Boolean)
  const changes = facts && changesInWords(facts)
  return (
    <>
      <Row name="Last run">
        <p>
          <Tag className={styles.verdict} data-tone={tone} href={href}>
            {label}
          </Tag>{' '}
          · {about.join(' · ')}
        </p>
        <RunNotes run={{ ...facts, status, accepted: undefined, unknown: undefined }} />
      </Row>
      {runId && !batch && <Effects key={runId} runId={runId} hasEnded={isOver(status)} />}
      {batch && changes && (
        <Row name="On the site">
          <a href={fragmentOf({ screen: 'batch', batchId: batch.id })}>{changes}</a>
        </Row>
      )}
    </>
  )
}
