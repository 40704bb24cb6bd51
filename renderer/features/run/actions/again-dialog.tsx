import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { loginAmong } from '#renderer/features/accounts/logins.ts'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { ApprovalField } from '#renderer/features/approvals/approval-field.tsx'
import { ChangeList, ChangesBox } from '#renderer/features/changes/change-list.tsx'
import { checkedValues, withoutNewDefaults } from '#renderer/features/inputs/shown-values.ts'
import { LostValues, ValueFields } from '#renderer/features/inputs/value-fields.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { showRun } from '#renderer/ui/navigation.ts'
import { renamed } from '#shared/model/dependents'
import type { ParameterValues } from '#shared/model/routines'
import { type Amendments, routineOf, type RunSpec } from '#shared/model/runs'
import { changesOf } from '#shared/model/runs/events'
import { changesInWords, factsOfChanges } from '#shared/model/runs/run-facts'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { originOf, WebAddress } from '#shared/text/address'
import type { Run } from '../state/fold.ts'
import { WhatChanged } from '../what-changed.tsx'

function descriptionOf({ spec, state, version, writeEvents }: Run): string {
  if (spec.rehearse) return 'The last run was a rehearsal. A real run sends its changes to the site.'
  const made = changesInWords(factsOfChanges(changesOf(writeEvents)))
  const isResumable = state.phase === 'finished' && state.status === 'interrupted'
  return [
    made && `${made} last time. You are asked before the same is sent again.`,
    version === 1 && 'Whatever was sent last time would be sent again.',
    isResumable ? 'This starts from the beginning, while Resume goes on.' : 'This starts from the beginning.',
  ]
    .filter(Boolean)
    .join(' ')
}

/** The account was chosen among those of the earlier address, so another site has it chosen afresh. */
async function startingAt(typed: string, spec: RunSpec): Promise<Amendments> {
  if (typed === spec.url) return {}
  const url = checked(WebAddress, typed)
  if (originOf(url) === originOf(spec.url) || spec.browser.kind === 'attached') return { url }
  const logins = await call('logins.list', { url }).catch(() => [])
  return { url, login: loginAmong(logins, spec.login ?? undefined)?.name ?? null }
}

/** Run again, after a look at the goal and its address or the values, and at what the last run changed. */
export function AgainDialog({ runId, run, onClose }: { runId: string; run: Run; onClose: () => void }): ReactNode {
  const { spec } = run
  const { rehearse: wasRehearsal } = spec
  const routine = routineOf(spec)
  const [goal, setGoal] = useState(spec.goal)
  const [url, setUrl] = useState(spec.url)
  const [edited, setValues] = useState<ParameterValues | null>(null)
  const [approve, setApprove] = useState(spec.approve)
  const latest = useQuery('routines.get', routine ? { routine: routine.id } : null)
  const renames = useQuery('routines.renamesSince', routine ? { routine: routine.id, version: routine.version } : null)
  const lastValues = renamed(routine?.values ?? {}, renames.data ?? {})
  const isKnown = renames.data !== undefined || renames.error !== undefined
  const parameters =
    isKnown && latest.data ? withoutNewDefaults(latest.data.procedure.parameters, lastValues) : undefined
  const values = edited ?? lastValues
  const earlier = spec.earlierWrites?.filter(mayHaveGoneThrough) ?? []

  async function start(rehearse: boolean): Promise<void> {
    const amendments: Amendments = {
      approve,
      rehearse,
      ...(routine
        ? parameters && { values: checkedValues(parameters, values) }
        : { goal, ...(await startingAt(url, spec)) }),
    }
    const started = await launch({ ...spec, ...amendments }, () => call('runs.again', { runId, ...amendments }))
    if (!started) throw new Error('The vault is still locked.')
    showRun(started)
  }

  const real = { action: wasRehearsal ? 'Run for real' : 'Start run', onSubmit: () => start(false) }
  const rehearsal = { action: wasRehearsal ? 'Rehearse again' : 'Rehearse', onSubmit: () => start(true) }
  return (
    <FormDialog
      title={routine ? `Run “${routine.name}” again` : 'Run it again'}
      description={descriptionOf(run)}
      // Enter does what was done last time.
      {...(wasRehearsal ? rehearsal : real)}
      other={wasRehearsal ? real : routine && rehearsal}
      failure="The run has not started"
      onClose={onClose}
    >
      <ModalProblem title="Its routine cannot be opened" problem={latest.error ?? null} />
      {spec.kind === 'goal' && <TextField label="Goal" rows={3} value={goal} onChange={setGoal} />}
      {spec.kind === 'goal' && <TextField label="Start address" value={url} onChange={setUrl} />}
      {parameters && <LostValues parameters={parameters} values={lastValues} />}
      {parameters && <ValueFields parameters={parameters} values={values} onChange={setValues} />}
      {spec.approve === 'all' && <ApprovalField value={approve} onChange={setApprove} />}
      <WhatChanged run={run} title="What the last run changed" />
      {earlier.length > 0 && (
        <ChangesBox title="What the runs before it changed">
          <ChangeList changes={earlier} />
        </ChangesBox>
      )}
    </FormDialog>
  )
}
