import { type ReactNode, useState } from 'react'
import { updateSettings } from '#renderer/engine/connection.ts'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { isEnter } from '#renderer/ui/keys.ts'
import { MaxCost, Settings } from '#shared/model/settings'

const LIMITS = [
  { name: 'maxSteps', label: 'Steps in a run', hint: 'At a limit, a run from here or from a schedule asks you.' },
  { name: 'maxMinutes', label: 'Minutes in a run', hint: 'Time spent waiting for you does not count.' },
  { name: 'maxCostUsd', label: 'US dollars in a run', hint: 'For a model with a price. Empty for no limit.' },
  { name: 'decisionTimeoutSeconds', label: 'Seconds for one decision', hint: 'Raise this for a slow model.' },
  { name: 'concurrentRuns', label: 'Runs at once', hint: 'Others queue. Runs that wait for you do not count.' },
  { name: 'reminderMinutes', label: 'Minutes until a reminder', hint: 'When a run is still waiting for you.' },
] as const

function adviceOn(name: (typeof LIMITS)[number]['name']): string {
  if (name === 'maxCostUsd') return `Enter a number above 0 and up to ${MaxCost.maxValue}, or nothing`
  const { format, maxValue } = Settings.shape[name]
  return `Enter a ${format === 'safeint' ? 'whole ' : ''}number from 1 to ${maxValue}`
}

function LimitField({ name, label, hint, saved }: (typeof LIMITS)[number] & { saved: number | null }): ReactNode {
  const [typed, setTyped] = useState(String(saved ?? ''))
  const [error, setError] = useState<string | null>(null)

  function save({ validity }: HTMLInputElement): void {
    // A box that holds no number reads as empty, which must not lift the limit.
    const { data } = Settings.shape[name].safeParse(typed === '' && !validity.badInput ? null : Number(typed))
    setError(data === undefined ? adviceOn(name) : null)
    if (data !== undefined && data !== saved) attempt(updateSettings({ [name]: data }))
  }

  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          type="number"
          step="any"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onBlur={(event) => save(event.currentTarget)}
          onKeyDown={(event) => isEnter(event) && save(event.currentTarget)}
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
