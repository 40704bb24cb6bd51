import type { ReactNode } from 'react'
import type { Provider } from '#shared/model/settings'
import { call } from '../engine/connection.ts'
import { refreshQueries, useQuery } from '../engine/use-query.ts'
import { Button } from '../ui/button.tsx'
import { attempt } from '../ui/errors.ts'
import { Field } from '../ui/field.tsx'
import { openVault } from '../vault/unlocking.ts'

interface ApiKeyFieldProps {
  provider: Provider
  /** A new key, not yet saved. A saved key never comes back to the page. */
  value: string
  onChange: (value: string) => void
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
            onChange={(event) => onChange(event.target.value)}
          />
          {isKept && <Button onClick={() => attempt(remove())}>Remove</Button>}
        </>
      )}
    </Field>
  )
}
