import { type ReactNode, useState } from 'react'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { EmailSettings, MOST_ATTACHED_MB } from '#shared/model/alerts/email'
import { DestinationDialog, type Editing } from './destination-dialog.tsx'
import styles from './email-dialog.module.css'
import { SecretField } from './secret-field.tsx'

const ENCRYPTIONS = [
  { value: 'auto', label: 'Automatic' },
  { value: 'tls', label: 'SSL/TLS' },
  { value: 'none', label: 'None' },
]

/** Also from a list that was copied out of a mail program, such as `Novak, Ana <ana@example.com>; bo@example.com`. */
function addressesIn(typed: string): string[] {
  const bare = typed.replace(/[^<>;@]*<([^<>]*)>/g, ' $1 ')
  return bare.split(/[\s,;]+/).filter(Boolean)
}

export function EmailDialog({ saved, ...editing }: Editing & { saved?: EmailSettings }): ReactNode {
  const [typed, setTyped] = useState({
    to: saved?.to.join(', ') ?? '',
    from: saved?.from ?? '',
    host: saved?.host ?? '',
    port: String(saved?.port ?? 587),
    encryption: saved?.encryption ?? 'auto',
    username: saved?.username ?? '',
    password: '',
  })
  const [attachesResults, setAttachesResults] = useState(saved?.attachesResults ?? false)
  const field = (name: keyof typeof typed): { value: string; onChange: (value: string) => void } => ({
    value: typed[name],
    onChange: (value) => setTyped({ ...typed, [name]: value }),
  })

  function read(): Record<string, unknown> {
    const { username, password, ...settings } = checked(EmailSettings, {
      ...typed,
      kind: 'email',
      to: addressesIn(typed.to),
      port: Number(typed.port),
      attachesResults,
    })
    if (password) return { ...settings, username: username || settings.from, password }
    if (username) return { ...settings, username }
    // Emptying the username is how to stop signing in.
    return saved?.username ? { ...settings, username: null, password: null } : settings
  }

  return (
    <DestinationDialog
      {...editing}
      title="Send alerts by e-mail"
      description="Your e-mail provider’s help or your IT desk has these settings, under “SMTP” or “outgoing mail”."
      read={read}
    >
      <TextField label="Send to" placeholder="ana@example.com, bo@example.com" {...field('to')} />
      <TextField label="Send from" placeholder="you@example.com" {...field('from')} />
      <div className={styles.server}>
        <TextField label="Mail server" placeholder="smtp.example.com" {...field('host')} />
        <TextField label="Port" {...field('port')} />
        <SelectField label="Encryption" options={ENCRYPTIONS} {...field('encryption')} />
      </div>
      <TextField label="Username" placeholder="Usually the address that it is sent from" {...field('username')} />
      <SecretField
        label="Password"
        hint="Gmail and iCloud need an app password. It leaves this computer only encrypted."
        isSaved={Boolean(saved?.username) && typed.host === saved?.host}
        {...field('password')}
      />
      <Checkbox
        label="Attach results"
        hint={`What a run has collected, up to ${MOST_ATTACHED_MB} MB.`}
        checked={attachesResults}
        onChange={setAttachesResults}
      />
    </DestinationDialog>
  )
}
