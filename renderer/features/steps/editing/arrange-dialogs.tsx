import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { type ListAddress, listsOf, slotOf } from '#shared/model/slots'
import { allSteps, numberOfStep, sentenceOf, type Step } from '#shared/model/steps'
import { editorOf } from '../editors/registry.ts'
import { templatedText } from '../templated.tsx'
import { type EditingDialog, moved, removed, stepOptions } from './edits.ts'

const keyOf = ({ holderId, field }: ListAddress): string => JSON.stringify([holderId, field])

/** Moves a step into any block, or out of its own. */
export function MoveDialog({ step, procedure, onChange, onClose }: EditingDialog & { step: Step }): ReactNode {
  const { steps } = procedure
  const [listKey, setListKey] = useState(keyOf(slotOf(steps, step)))
  const [beforeId, setBeforeId] = useState('')
  const byId = new Map(allSteps(steps).map((each) => [each.id, each]))
  const lists = listsOf(removed(steps, step)).flatMap((list) => {
    const holder = list.holderId === undefined ? undefined : byId.get(list.holderId)
    if (!holder) return { ...list, label: 'The routine itself' }
    if (editorOf(holder).isClosed) return []
    const words = list.field === 'otherwise' ? 'Otherwise' : templatedText(holder.name || sentenceOf(holder))
    return { ...list, label: `${numberOfStep(steps, holder.id)}. ${words}` }
  })
  const list = lists.find((each) => keyOf(each) === listKey)
  if (!list) return null
  const before = list.steps.findIndex(({ id }) => id === beforeId)
  const slot = { ...list, index: before < 0 ? list.steps.length : before }
  return (
    <FormDialog
      title={`Move step ${numberOfStep(steps, step.id)}`}
      action="Move"
      failure="It was not moved"
      onSubmit={() => onChange({ ...procedure, steps: moved(steps, step, slot) })}
      onClose={onClose}
    >
      <SelectField
        label="Into"
        options={lists.map((each) => ({ value: keyOf(each), label: each.label }))}
        value={listKey}
        onChange={setListKey}
      />
      <SelectField
        label="Position"
        options={[
          ...stepOptions(steps, list.steps).map(({ value, label }) => ({ value, label: `Before ${label}` })),
          { value: '', label: 'At the end' },
        ]}
        value={before < 0 ? '' : beforeId}
        onChange={setBeforeId}
      />
    </FormDialog>
  )
}

/** The engine makes the for each, since it must also turn the recorded row into the item. */
export function RepeatDialog({
  first,
  siblings,
  procedure,
  onChange,
  onClose,
}: EditingDialog & { first: Step; siblings: Step[] }): ReactNode {
  const [last, setLast] = useState(first.id)
  return (
    <FormDialog
      title="Repeat for every row"
      description={`Step ${numberOfStep(procedure.steps, first.id)} acts on one row of a list. It will act on each row in turn, starting from the list’s page.`}
      action="Repeat"
      failure="These steps cannot be repeated"
      onSubmit={async () => onChange(await call('routines.repeatSteps', { procedure, first: first.id, last }))}
      onClose={onClose}
    >
      <SelectField
        label="Last step for each row"
        options={stepOptions(procedure.steps, siblings.slice(siblings.indexOf(first)))}
        value={last}
        onChange={setLast}
      />
    </FormDialog>
  )
}
