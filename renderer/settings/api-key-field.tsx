import { type ReactNode, useEffect, useState } from 'react'
import type { Provider } from '#shared/settings'
import { call } from '../engine/connection.ts'
import { Button } from '../ui/button.tsx'
import { attempt } from '../ui/errors.ts'
import { Field } from '../ui/field.tsx'

interface ApiKeyFieldProps {
  provider: Provider
  /** A new key, not yet saved. A saved key never comes back to the page. */
  value: string
  onChange: (value: string) => void
}

export function ApiKeyField({ provider, value, onChange }: ApiKeyFieldProps): ReactNode {
  const [isKept, setIsKept] = useState(false)

  useEffect(() => {
    // Without a keychain there is no key, and saving one says what to do about that.
    call('settings.hasApiKey', { provider }).then(setIsKept, () => setIsKept(false))
  }, [provider])

  async function remove(): Promise<void> {
    await call('settings.setApiKey', { provider, apiKey: null })
    setIsKept(false)
  }

  const need = provider === 'openai-compatible' ? 'If the server needs one' : 'Paste your key'
  return (
    <Field
      label="API key"
      hint={isKept ? 'A key is in your system’s keychain.' : 'Kept in your system’s keychain, and never shown again.'}
    >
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
