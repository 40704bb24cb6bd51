import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { CopyButton } from '#renderer/ui/controls/copy-button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { Field, FieldGroup, Toggle } from '#renderer/ui/forms/field.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import { Tabs, Unreadable } from '#renderer/ui/layout/tabs.tsx'
import { type ClientConfiguration, clientConfigurations } from './client-configurations.ts'
import styles from './coding-agents.module.css'

/** The token is copied, and not shown: Settings is a screen that people share. */
function Configuration({ where, text, token }: ClientConfiguration & { token: string }): ReactNode {
  return (
    <div className={styles.configuration}>
      <p>{where}</p>
      <CopyButton text={text} />
      <pre>{text.replace(token, '••••••••')}</pre>
    </div>
  )
}

export function CodingAgents(): ReactNode {
  const { data: setup, error } = useQuery('mcp.setup', {})
  const [hasAllTools, setHasAllTools] = useState(false)
  const [isRenewing, setIsRenewing] = useState(false)
  const tabs = (setup ? clientConfigurations(setup, hasAllTools) : []).map((each) => ({
    title: each.client,
    panel: setup && <Configuration {...each} token={setup.token} />,
  }))

  return (
    <Section title="Coding agents">
      {error && <Unreadable error={error} />}
      <FieldGroup>
        <div className={styles.clients}>
          <p>
            A coding agent can borrow your browser, accounts and routines over MCP while Wheelhouse is open. You see
            what it does here, and can take control.
          </p>
          {setup && <Tabs label="MCP clients" tabs={tabs} />}
        </div>
        <Field
          label="Include the management tools"
          hint="To delete routines and saved sign-ins, and to edit environments."
        >
          {(control) => <Toggle {...control} checked={hasAllTools} onCheckedChange={setHasAllTools} />}
        </Field>
        <Field label="Token" hint="Copy includes it. It opens MCP only, and approves nothing.">
          {(control) => (
            <Button aria-describedby={control['aria-describedby']} onClick={() => setIsRenewing(true)}>
              Replace token…
            </Button>
          )}
        </Field>
      </FieldGroup>
      {isRenewing && (
        <Confirm
          title="Replace the token?"
          action="Replace"
          onConfirm={() => call('mcp.renewToken', {}).then(refreshQueries)}
          onClose={() => setIsRenewing(false)}
        >
          Every coding agent that has the old one is locked out until you copy its configuration again.
        </Confirm>
      )}
    </Section>
  )
}
