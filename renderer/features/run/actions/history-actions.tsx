import { Play, RotateCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { SaveRunButton } from '#renderer/features/routines/save-run.tsx'
import { RestoreCaution } from '#renderer/features/upkeep/restore-caution.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { show, showRun } from '#renderer/ui/navigation.ts'
import { fragmentOf } from '#shared/model/route'
import { changesOf } from '#shared/model/runs/events'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import type { Run } from '../state/fold.ts'
import { endingOf } from '../state/headline.ts'
import { WhatChanged } from '../what-changed.tsx'
import { AgainDialog } from './again-dialog.tsx'
import { ExportButton } from './export-button.tsx'
import { InterruptedJob } from './interrupted-job.tsx'

export function HistoryActions({ runId, run }: { runId: string; run: Run }): ReactNode {
  const { spec, state } = run
  const [starting, start] = useTask()
  const [resuming, startResuming] = useTask()
  const [opened, open] = useState<'resume' | 'again' | 'delete' | null>(null)
  const close = (): void => open(null)
  const ending = endingOf(state)
  const isRepeatable = spec.decider.kind !== 'tour' && spec.kind !== 'recording'
  const mayResume = ending?.status === 'interrupted' && isRepeatable && spec.kind !== 'program'
  const caution = useQuery('backup.caution', mayResume ? { about: { runId } } : null).data
  const maySave = spec.kind !== 'recording' && spec.kind !== 'routine' && run.entries.length > 0

  const isTourToSave = spec.decider.kind === 'tour' && ending?.status === 'succeeded'
  const hasFixedSteps = spec.kind === 'steps' && spec.fleet !== undefined

  const resume = (): Promise<unknown> => launch(spec, () => call('runs.resumeInterrupted', { runId }))

  const takeTour = (): Promise<void> => call('runs.again', { runId }).then(showRun)
  const hasSent = (): boolean => changesOf(run.writeEvents).some(mayHaveGoneThrough)

  async function remove(): Promise<void> {
    await call('runs.delete', { runId })
    show({ screen: 'new-run' })
  }

  if (spec.fleet && ending?.status === 'interrupted') return <InterruptedJob runId={runId} run={run} />
  return (
    <>
      {mayResume && (
        <Button
          look="primary"
          icon={Play}
          busy={resuming}
          onClick={() => (hasSent() || caution ? open('resume') : startResuming(resume))}
        >
          Resume
        </Button>
      )}
      {spec.kind !== 'recording' && spec.kind !== 'program' && !hasFixedSteps && (
        <Button
          look={mayResume || isTourToSave ? 'outline' : 'primary'}
          icon={RotateCw}
          busy={starting}
          onClick={() => (spec.decider.kind === 'tour' ? start(takeTour) : open('again'))}
        >
          Run again
        </Button>
      )}
      {maySave && <SaveRunButton runId={runId} hasAnswer={Boolean(ending?.result)} isPrimary={isTourToSave} />}
      <ExportButton runId={runId} />
      <Button icon={Trash2} data-minor aria-label="Delete" title="Delete this run" onClick={() => open('delete')}>
        Delete
      </Button>
      {opened === 'resume' && (
        <FormDialog
          title="Resume this run?"
          description="It goes on from where it was interrupted. You are asked before any of this is sent again."
          action="Resume run"
          failure="The run was not resumed"
          onSubmit={resume}
          onClose={close}
        >
          <RestoreCaution about={{ runId }} />
          <WhatChanged run={run} title="What it has changed so far" />
        </FormDialog>
      )}
      {opened === 'again' && <AgainDialog runId={runId} run={run} onClose={close} />}
      {opened === 'delete' && (
        <Confirm title="Delete this run?" action="Delete run" onConfirm={remove} onClose={close}>
          Its steps and pictures are deleted for good{spec.fleet && ', from the server too'}.
          {run.downloads.length > 0 && ' So are its downloads, unless they went to a folder that you chose.'}
        </Confirm>
      )}
      {ending?.errorKind === 'unavailable' && spec.decider.kind === 'model' && (
        <LinkButton href={fragmentOf({ screen: 'settings' })}>Check the model</LinkButton>
      )}
    </>
  )
}
