import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { openVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Field } from '#renderer/ui/forms/field.tsx'
import type { Provider } from '#shared/model/settings'

interface ApiKeyFieldProps {
  provider: Provider
  /** A new key, not yet saved. A saved key never comes back to the page. */
  value: string
  onChange: (value: string, wasPasted: boolean) => void
}

export function ApiKeyField({ provider, value, onChange }: ApiKeyFieldProps): ReactNode {
  const isKept = useQuery('settings.hasApiKey', { provider }).data ?? false

  async function remove(): Promise<void> {
    if (await openVault('The API key is kept in it.')) await call('settings.setApiKey', { provider, apiKey: null })
    refreshQueries()
  }

  const need = provider === 'openai-compatible' ? 'If the server needs one' : 'Paste your key'
  return (
    <Field label="API key" hint={isKept ? 'A key is in the vault.' : 'Kept in the vault, and never shown again.'}>
      {(control) => (
        <>
          <input
            {...control}
            type="password"
            autoComplete="off"
            placeholder={isKept ? 'Paste to replace it' : need}
            value={value}
            onChange={({ target, nativeEvent }) =>
              onChange(target.value, nativeEvent instanceof InputEvent && nativeEvent.inputType === 'insertFromPaste')
            }
          />
          {isKept && <Button onClick={() => attempt(remove())}>Remove</Button>}
        </>
      )}
    </Field>
  )
}
