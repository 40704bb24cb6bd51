import { type ReactNode, useState } from 'react'
import { Settings } from '#shared/settings'
import { updateSettings } from '../engine/connection.ts'
import { attempt } from '../ui/errors.ts'
import { Field, FieldGroup } from '../ui/field.tsx'
import { isEnter } from '../ui/keys.ts'

const LIMITS = [
  { name: 'maxSteps', label: 'Steps in a run', hint: 'A run that needs more fails.' },
  { name: 'maxMinutes', label: 'Minutes in a run', hint: 'Time spent waiting for you does not count.' },
  { name: 'decisionTimeoutSeconds', label: 'Seconds for one decision', hint: 'Raise this for a slow model.' },
  { name: 'concurrentRuns', label: 'Runs at once', hint: 'Others queue. Runs that wait for you do not count.' },
  { name: 'reminderMinutes', label: 'Minutes until a reminder', hint: 'When a run is still waiting for you.' },
] as const

function LimitField({ name, label, hint, saved }: (typeof LIMITS)[number] & { saved: number }): ReactNode {
  const [typed, setTyped] = useState(String(saved))
  const [error, setError] = useState<string | null>(null)
  const schema = Settings.shape[name]

  function save(): void {
    const { data } = schema.safeParse(Number(typed))
    setError(data ? null : `Enter a ${schema.format === 'safeint' ? 'whole ' : ''}number from 1 to ${schema.maxValue}`)
    if (data && data !== saved) attempt(updateSettings({ [name]: data }))
  }

  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          type="number"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={save}
          onKeyDown={(event) => isEnter(event) && save()}
        />
      )}
    </Field>
  )
}

export function LimitFields({ settings }: { settings: Settings }): ReactNode {
  return (
    <FieldGroup>
      {LIMITS.map((limit) => (
        <LimitField key={limit.name} {...limit} saved={settings[limit.name]} />
      ))}
    </FieldGroup>
  )
}
