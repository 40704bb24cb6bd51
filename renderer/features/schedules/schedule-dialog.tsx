import { type ReactNode, useState } from 'react'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { checkedValues, withoutNewDefaults } from '#renderer/features/inputs/shown-values.ts'
import { LostValues, ValueFields } from '#renderer/features/inputs/value-fields.tsx'
import { ReplayOptions, useReplayOptions } from '#renderer/features/routines/replay-options.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import type { RoutineSummary } from '#shared/model/routines'
import { type Schedule, Timing } from '#shared/model/schedules'
import { TimingFields } from './timing-fields.tsx'

const MISSED_LABELS = { run: 'Run once, as soon as it can', skip: 'Wait for the next time' }

interface ScheduleDialogProps {
  routine: RoutineSummary
  /** The one to change. */
  saved?: Schedule
  onClose: () => void
}

export function ScheduleDialog({ routine, saved, onClose }: ScheduleDialogProps): ReactNode {
  const { id, name, url } = routine
  const [timing, setTiming] = useState({
    when: saved?.when ?? '',
    timeZone: saved?.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone,
  })
  const earlier = saved?.values ?? {}
  const parameters = withoutNewDefaults(routine.parameters, earlier)
  const [values, setValues] = useState(earlier)
  const [missed, setMissed] = useState(saved?.missed ?? 'run')
  const [options, setOptions] = useReplayOptions(id, saved)

  function save(): Promise<Schedule> {
    const settings = { ...options, ...checked(Timing, timing), values: checkedValues(parameters, values), missed }
    return saved
      ? callWithVault('schedules.change', { ...settings, scheduleId: saved.id })
      : callWithVault('schedules.add', { ...settings, routine: id })
  }

  return (
    <FormDialog
      title={saved ? 'Change the schedule' : `Schedule “${name}”`}
      action="Save schedule"
      failure="The schedule was not saved"
      onSubmit={save}
      onClose={onClose}
    >
      <TimingFields timing={timing} onChange={setTiming} />
      <LostValues parameters={parameters} values={earlier} />
      <ValueFields parameters={parameters} values={values} onChange={setValues} />
      <Field stacked label="If a time is missed" hint="Because Wheelhouse was closed, or this computer was asleep.">
        {(control) => <Choice {...control} value={missed} labels={MISSED_LABELS} onChange={setMissed} />}
      </Field>
      <ReplayOptions url={url} options={options} onChange={setOptions} />
    </FormDialog>
  )
}
