import type { ReactNode } from 'react'
import { updateSettings } from '#renderer/engine/connection.ts'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { Choice, Field, FieldGroup, Toggle } from '#renderer/ui/forms/field.tsx'
import { IS_MAC } from '#renderer/ui/keys.ts'
import { Section } from '#renderer/ui/layout/page.tsx'
import type { Settings } from '#shared/model/settings'
import { useStartsAtLogin } from './use-starts-at-login.ts'

/** What keeps the app running for its triggers. */
export function BackgroundSettings({ whenClosed }: Pick<Settings, 'whenClosed'>): ReactNode {
  const [startsAtLogin, setStartsAtLogin] = useStartsAtLogin()
  if (startsAtLogin === undefined) return null
  return (
    <Section title="Running unattended">
      <FieldGroup>
        <Field label="Start at login" hint="Wheelhouse waits in the tray, with no window.">
          {(control) => <Toggle {...control} checked={startsAtLogin} onCheckedChange={setStartsAtLogin} />}
        </Field>
        {!IS_MAC && (
          <Field label="When the window is closed" hint="With no trigger to wait for, it always quits.">
            {(control) => (
              <Choice
                {...control}
                value={whenClosed}
                labels={{ ask: 'Ask', stay: 'Keep running', quit: 'Quit' }}
                onChange={(choice) => attempt(updateSettings({ whenClosed: choice }))}
              />
            )}
          </Field>
        )}
      </FieldGroup>
    </Section>
  )
}
