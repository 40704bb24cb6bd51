import { type ReactNode, useMemo } from 'react'
import { ChangeList, ChangesBox } from '#renderer/features/changes/change-list.tsx'
import { changesOf } from '#shared/model/runs/events'
import type { Write } from '#shared/model/runs/writes'
import { remarksOn } from '#shared/text/change-words'
import type { Run } from './state/fold.ts'

/** What the list of a run's changes cannot speak for. */
export function remarksOnRun({ version, entries, downloads }: Run, changes: Write[]): string[] {
  return remarksOn(changes, {
    isUnrecorded: version === 1,
    hadTakeover: entries.some(({ kind }) => kind === 'takeover'),
    unseenSteps: entries.flatMap((entry) => (entry.kind === 'step' && entry.commits ? entry.step : [])),
    hasFiles: downloads.length > 0,
  })
}

/** All that a run has changed or tried to, and what that list cannot speak for. */
export function WhatChanged({ run, title = 'What changed' }: { run: Run; title?: string }): ReactNode {
  const { spec, writeEvents } = run
  const changes = useMemo(() => changesOf(writeEvents), [writeEvents])
  const isPreview = spec.rehearse === true && changes.length > 0
  return (
    <ChangesBox title={isPreview ? 'What would be sent' : title}>
      {remarksOnRun(run, changes).map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      <ChangeList changes={changes} mostValues={isPreview ? 8 : undefined} />
    </ChangesBox>
  )
}
