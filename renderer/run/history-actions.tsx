import { Play, RotateCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { fragmentOf } from '#shared/route'
import { call } from '../engine/connection.ts'
import { ExportButton } from './export-button.tsx'
import { InterruptedJob } from '../fleet/interrupted-job.tsx'
import { show, showRun } from '../navigation.ts'
import { SaveRunButton } from '../routines/save-run.tsx'
import { Button, LinkButton } from '../ui/button.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { useTask } from '../ui/use-task.ts'
import { launch } from '../vault/launch.ts'
import type { Run } from './fold.ts'
import { endingOf, isLent } from './standing.ts'

export function HistoryActions({ runId, run }: { runId: string; run: Run }): ReactNode {
  const { spec, state } = run
  const [starting, start] = useTask()
  const [resuming, startResuming] = useTask()
  const [deleting, setDeleting] = useState(false)
  const [repeating, setRepeating] = useState(false)
  const ending = endingOf(state)
  const isRepeatable = spec.decider.kind !== 'tour' && !spec.isDemonstration
  const mayResume = ending?.status === 'interrupted' && isRepeatable && !isLent(spec)
  const maySave = isRepeatable && !spec.routine && run.entries.length > 0

  const hasFixedSteps = spec.fleet !== undefined && !spec.routine && spec.decider.kind === 'none'

  const resume = (): Promise<unknown> => launch(spec, () => call('runs.resumeInterrupted', { runId }))

  async function runAgain(): Promise<void> {
    const started = await launch(spec, () => call('runs.again', { runId }))
    if (started) showRun(started)
  }

  async function remove(): Promise<void> {
    await call('runs.delete', { runId })
    show({ screen: 'new-run' })
  }

  if (spec.fleet && ending?.status === 'interrupted') return <InterruptedJob runId={runId} />
  return (
    <>
      {mayResume && (
        <Button look="primary" icon={Play} busy={resuming} onClick={() => startResuming(resume)}>
          Resume
        </Button>
      )}
      {!spec.isDemonstration && !isLent(spec) && !hasFixedSteps && (
        <Button
          look={mayResume ? 'outline' : 'primary'}
          icon={RotateCw}
          busy={starting}
          onClick={() => (mayResume ? setRepeating(true) : start(runAgain))}
        >
          Run again
        </Button>
      )}
      {maySave && <SaveRunButton runId={runId} hasAnswer={Boolean(ending?.result)} />}
      <ExportButton runId={runId} />
      <Button icon={Trash2} data-minor aria-label="Delete" title="Delete this run" onClick={() => setDeleting(true)}>
        Delete
      </Button>
      {repeating && (
        <Confirm
          title="Run it again from the start?"
          action="Repeat every step"
          onConfirm={runAgain}
          onClose={() => setRepeating(false)}
        >
          The steps that were already done would be repeated, so something could be sent or paid twice. Resume goes on
          from where it was interrupted.
        </Confirm>
      )}
      {deleting && (
        <Confirm title="Delete this run?" action="Delete run" onConfirm={remove} onClose={() => setDeleting(false)}>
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
