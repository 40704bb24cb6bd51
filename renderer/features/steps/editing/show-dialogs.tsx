import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { checkedValues } from '#renderer/features/inputs/shown-values.ts'
import { ValueFields } from '#renderer/features/inputs/value-fields.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { NameField } from '#renderer/ui/forms/name-field.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { showRun } from '#renderer/ui/navigation.ts'
import { guardedByRow, likelyLastToNeedRow } from '#shared/model/missing-rows'
import type { Procedure } from '#shared/model/routines'
import type { Slot } from '#shared/model/slots'
import { numberOfStep, type Step } from '#shared/model/steps'
import { type EditingDialog, stepOptions } from './edits.ts'

interface ShowDialogProps extends EditingDialog {
  title: string
  /** What the inputs are to bring about, if not just any run. */
  advice?: string
  /** Where the steps go, in the procedure as it has to be for that. */
  place: () => { slot: Slot; replaces?: Step; procedure?: Procedure }
  children?: ReactNode
}

/** Plays the routine as far as a slot, where the person then shows the steps that go there. */
export function ShowDialog({ title, advice, place, children, ...editing }: ShowDialogProps): ReactNode {
  const { owner, onChange, onClose } = editing
  const { parameters, url } = editing.procedure
  const [values, setValues] = useState({})
  const [environment, setEnvironment] = useState<string | null>(null)
  const environments = useQuery('environments.list', {}).data ?? []

  async function start(): Promise<void> {
    const { procedure, ...where } = place()
    const request = { insertion: { into: owner, ...where }, values: checkedValues(parameters, values), environment }
    const started = await launch({ url, login: null }, () =>
      call('recordings.startAt', { ...request, procedure: procedure ?? editing.procedure }),
    )
    if (!started) throw new Error('The vault is still locked.')
    if (procedure) onChange(procedure)
    showRun(started)
  }

  return (
    <FormDialog
      title={title}
      description="The routine plays as far as that place, and asks before each change that it would make on the way. Then you take over, and what you do or point at becomes steps there."
      action="Play to there"
      failure="It has not started"
      onSubmit={start}
      onClose={onClose}
    >
      {children}
      {advice && parameters.length > 0 && <p>{advice}</p>}
      <ValueFields parameters={parameters} values={values} onChange={setValues} />
      <NameField
        label="Environment"
        none="The routine’s own addresses"
        among={environments}
        value={environment}
        onChange={setEnvironment}
      />
    </FormDialog>
  )
}

export function MissingRowDialog({
  first,
  siblings,
  ...editing
}: EditingDialog & { first: Step; siblings: Step[] }): ReactNode {
  const { steps } = editing.procedure
  const following = siblings.slice(siblings.indexOf(first))
  const [lastId, setLastId] = useState((likelyLastToNeedRow(following) ?? first).id)

  // Until something has been shown, a missing row still stops the routine.
  function place(): ReturnType<ShowDialogProps['place']> {
    const id = crypto.randomUUID()
    const stop: Step = { id: crypto.randomUUID(), kind: 'stop', outcome: 'failed', message: 'The row is missing.' }
    return {
      procedure: { ...editing.procedure, steps: guardedByRow(steps, { id, first, lastId, otherwise: [stop] }) },
      slot: { holderId: id, field: 'otherwise', index: 0 },
      replaces: stop,
    }
  }

  return (
    <ShowDialog
      {...editing}
      title="Show what to do if the row is missing"
      advice="Give inputs for which there is no row yet. What you then do on the site is really done."
      place={place}
    >
      <SelectField
        label={`What you show takes the place of the steps from ${numberOfStep(steps, first.id)} to`}
        hint="The steps after that are taken in both cases."
        options={stepOptions(steps, following)}
        value={lastId}
        onChange={setLastId}
      />
    </ShowDialog>
  )
}
