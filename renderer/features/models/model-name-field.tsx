import { type ReactNode, useState } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import type { ModelListing } from './use-model-list.ts'

/** No model has this name, since names are trimmed. */
const ANOTHER = ' '

interface ModelNameFieldProps {
  name: string
  /** Whether the provider has a usual model, which can be offered before its list is there. */
  hasUsual: boolean
  listing: ModelListing
  error: string | undefined
  onChange: (name: string) => void
  onList: () => void
}

export function ModelNameField({ name, hasUsual, listing, error, onChange, onList }: ModelNameFieldProps): ReactNode {
  const [wantsToType, setWantsToType] = useState(false)
  const { list, problem, isBusy } = listing
  const isTyped = wantsToType || !(list?.models.length || hasUsual)
  const names = [...new Set([...(list?.models.includes(name) ? [] : [name]), ...(list?.models ?? [])])].filter(Boolean)

  function hint(): string {
    if (list?.models.length === 0) return 'The list has no model that could drive a browser.'
    if (isTyped) return 'List the models, or type a name exactly as it is spelt there.'
    if (!list) return 'With your key, the provider lists its other models.'
    return list.models.includes(name) ? 'From the provider’s own list.' : 'This one is not in the provider’s list.'
  }

  return (
    <Field label="Model name" hint={hint()} error={error ?? problem}>
      {(control) => (
        <>
          {isTyped ? (
            <input
              {...control}
              // oxlint-disable-next-line jsx-a11y/no-autofocus -- It takes the place of the control that had the focus.
              autoFocus={wantsToType}
              value={name}
              onChange={(event) => onChange(event.target.value)}
            />
          ) : (
            <select
              {...control}
              value={name}
              onChange={({ target }) => (target.value === ANOTHER ? setWantsToType(true) : onChange(target.value))}
            >
              {!name && (
                <option value="" disabled>
                  Choose a model
                </option>
              )}
              {names.map((each) => (
                <option key={each}>{each}</option>
              ))}
              <option value={ANOTHER}>Type a name…</option>
            </select>
          )}
          <Button
            busy={isBusy}
            onClick={() => {
              setWantsToType(false)
              onList()
            }}
          >
            List models
          </Button>
        </>
      )}
    </Field>
  )
}
