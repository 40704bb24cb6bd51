import { Unplug } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { openVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'

function ConnectDialog({ lastUrl = '', onClose }: { lastUrl?: string; onClose: () => void }): ReactNode {
  const [url, setUrl] = useState(lastUrl)
  const [token, setToken] = useState('')

  async function connect(): Promise<void> {
    if (!(await openVault('The server’s token is kept in it.'))) throw new Error('The vault is still locked.')
    await call('fleet.connect', { url, token })
  }

  return (
    <FormDialog
      title="Connect to a server"
      description="Ask whoever set up your team’s workers for the server’s address and a token."
      action="Connect"
      failure="It is not connected"
      onSubmit={connect}
      onClose={onClose}
    >
      <TextField label="Address" placeholder="https://wheelhouse.example.com" value={url} onChange={setUrl} />
      <Field stacked label="Token" hint="One that is meant for a person, and not for a worker. It is stored encrypted.">
        {(control) => (
          <input {...control} type="password" value={token} onChange={(event) => setToken(event.target.value)} />
        )}
      </Field>
    </FormDialog>
  )
}

/** It heads Settings, where the sidebar's warning leads. */
export function FleetProblem(): ReactNode {
  const { data: server } = useStream('fleet.status', {})
  const [connecting, setConnecting] = useState(false)
  const action = <Button onClick={() => setConnecting(true)}>Connect again…</Button>
  return (
    <>
      {server?.problem && (
        <Callout tone="waiting" icon={Unplug} title="The workers’ server cannot be used" action={action}>
          <small>
            <Explained>{server.problem}</Explained>
          </small>
        </Callout>
      )}
      {connecting && <ConnectDialog lastUrl={server?.url ?? ''} onClose={() => setConnecting(false)} />}
    </>
  )
}

export function FleetSettings(): ReactNode {
  const { data: server } = useStream('fleet.status', {})
  const [dialog, setDialog] = useState<'connect' | 'disconnect'>()
  const close = (): void => setDialog(undefined)
  const hint = server
    ? `${server.url ?? 'Its address is in the vault.'} · Its runs are listed beside yours.`
    : 'Send runs to other machines, and still be called when one needs you.'
  return (
    <Section title="Workers">
      <FieldGroup>
        <Field label="Server" hint={hint}>
          {(control) => (
            <Button
              aria-describedby={control['aria-describedby']}
              onClick={() => setDialog(server ? 'disconnect' : 'connect')}
            >
              {server ? 'Disconnect…' : 'Connect…'}
            </Button>
          )}
        </Field>
      </FieldGroup>
      {dialog === 'connect' && <ConnectDialog onClose={close} />}
      {dialog === 'disconnect' && (
        <Confirm
          title="Disconnect from the server?"
          action="Disconnect"
          onConfirm={() => call('fleet.disconnect', {})}
          onClose={close}
        >
          Its runs go on, but you are no longer called when one needs you.
        </Confirm>
      )}
    </Section>
  )
}
