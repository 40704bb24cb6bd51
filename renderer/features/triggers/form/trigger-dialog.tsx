import { type ReactNode, useState } from 'react'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { checkedValues, lostAmong, withoutNewDefaults } from '#renderer/features/inputs/shown-values.ts'
import { LostValues, ValueFields } from '#renderer/features/inputs/value-fields.tsx'
import { ImportNotice } from '#renderer/features/routines/import.tsx'
import { ReplayOptions, useReplayOptions } from '#renderer/features/routines/replay-options.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import type { OutputOf } from '#shared/commands'
import type { ParameterValues, RoutineSummary } from '#shared/model/routines'
import { Start, type Trigger, USUAL_WAIT_MINUTES } from '#shared/model/triggers'
import { waitInWords } from '../words.ts'
import { FixedValues } from './fixed-values.tsx'
import { FolderFields, newFolderStart } from './folder-fields.tsx'
import styles from './form.module.css'
import { TimingFields } from './timing-fields.tsx'
import { Copyable } from './token-dialog.tsx'

const KINDS = { time: 'At set times', folder: 'When a file lands', address: 'When a program calls' }
const WAITS = [5, 15, USUAL_WAIT_MINUTES, 60, 4 * 60, 8 * 60, 24 * 60, 7 * 24 * 60]
const CATCHING_UP = {
  time: { label: 'If a time is missed', labels: { run: 'Run once, when it can', skip: 'Skip it' } },
  folder: { label: 'If a file is missed', labels: { run: 'Run it, when it can', skip: 'Skip it' } },
}

interface TriggerDialogProps {
  routine: RoutineSummary
  /** The one to change. */
  saved?: Trigger
  onAdded: (added: OutputOf<'triggers.add'>) => void
  onClose: () => void
}

export function TriggerDialog({ routine, saved, onAdded, onClose }: TriggerDialogProps): ReactNode {
  const [kind, setKind] = useState(saved?.start.kind ?? 'time')
  const [timing, setTiming] = useState({
    when: saved?.start.kind === 'time' ? saved.start.when : '',
    timeZone: saved?.timeZone ?? '',
  })
  const [folder, setFolder] = useState(
    saved?.start.kind === 'folder' ? saved.start : newFolderStart(routine.parameters),
  )
  const earlier = saved?.values ?? {}
  const [values, setValues] = useState(earlier)
  const [missed, setMissed] = useState(saved?.missed ?? 'run')
  const [waitMinutes, setWaitMinutes] = useState(saved?.waitMinutes ?? USUAL_WAIT_MINUTES)
  const [options, setOptions] = useReplayOptions(routine.id, saved)

  const parameters = withoutNewDefaults(routine.parameters, earlier).filter(
    ({ name }) => kind !== 'folder' || name !== folder.input,
  )
  const source = kind === 'address' ? 'call' : kind === 'folder' && folder.input === null ? 'file' : null

  function valuesToSave(): ParameterValues {
    if (!source) return checkedValues(parameters, values)
    const lost = lostAmong(parameters, values)
    return Object.fromEntries(Object.entries(values).filter(([name]) => !lost.includes(name)))
  }

  async function save(): Promise<void> {
    const start = checked(Start, kind === 'folder' ? folder : { kind, when: timing.when })
    const timeZone = kind === 'time' ? timing.timeZone.trim() || undefined : saved?.timeZone
    const settings = { ...options, start, timeZone, values: valuesToSave(), missed, waitMinutes }
    if (saved) await callWithVault('triggers.change', { ...settings, triggerId: saved.id })
    else onAdded(await callWithVault('triggers.add', { ...settings, routine: routine.id }))
  }

  return (
    <FormDialog
      title={saved ? `Change what starts “${routine.name}”` : `Let “${routine.name}” start by itself`}
      size="wide"
      action="Save trigger"
      failure="The trigger was not saved"
      onSubmit={save}
      onClose={onClose}
    >
      <ImportNotice routine={routine} />
      {!saved && (
        <Field stacked label="It starts">
          {(control) => <Choice {...control} value={kind} labels={KINDS} onChange={setKind} />}
        </Field>
      )}
      {kind === 'time' && <TimingFields timing={timing} triggerId={saved?.id} onChange={setTiming} />}
      {kind === 'address' && (
        <p className={styles.about}>
          Another program on this computer can start this routine, and do nothing else.
          {!saved && ' Once you have saved, you get its address and its token, with an example.'}
        </p>
      )}
      {saved?.url && <Copyable name="Address" text={saved.url} />}
      <LostValues parameters={routine.parameters} values={earlier} />
      {kind === 'folder' && (
        <FolderFields
          start={folder}
          parameters={routine.parameters}
          values={values}
          isNew={!saved}
          onChange={setFolder}
        />
      )}
      <div className={styles.group}>
        {source ? (
          <FixedValues parameters={parameters} source={source} values={values} onChange={setValues} />
        ) : (
          <ValueFields parameters={parameters} values={values} onChange={setValues} />
        )}
      </div>
      <div className={styles.group}>
        <SelectField
          label="If it needs you, wait for"
          hint="Then the run stops, and sends nothing more."
          options={[...new Set([...WAITS, waitMinutes])]
            .sort((a, b) => a - b)
            .map((minutes) => ({ value: String(minutes), label: waitInWords(minutes) }))}
          value={String(waitMinutes)}
          onChange={(minutes) => setWaitMinutes(Number(minutes))}
        />
        {kind !== 'address' && (
          <Field stacked label={CATCHING_UP[kind].label} hint="While Wheelhouse is closed or asleep.">
            {(control) => <Choice {...control} value={missed} labels={CATCHING_UP[kind].labels} onChange={setMissed} />}
          </Field>
        )}
        <ReplayOptions url={routine.url} options={options} onChange={setOptions} />
      </div>
    </FormDialog>
  )
}
