import { type ReactNode, useRef, useState } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { call } from '#renderer/engine/connection.ts'
import { openVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { BackupPassphrase, LEFT_OUT, UNKNOWN_SINCE } from '#shared/model/upkeep'
import { downloadBackup, uploadBackup } from './backup-transfer.ts'

interface PassphraseFieldProps {
  label: string
  hint?: string
  value: string
  onChange: (value: string) => void
}

function PassphraseField({ label, hint, value, onChange }: PassphraseFieldProps): ReactNode {
  return (
    <Field stacked label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          type="password"
          autoComplete="new-password"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  )
}

function Progress({ label, share }: { label: string; share: number | null }): ReactNode {
  return share !== null && <output>{`${label}: ${Math.floor(share * 100)}%`}</output>
}

export function BackupDialog({
  onSaved,
  onClose,
}: {
  onSaved: (news: string) => void
  onClose: () => void
}): ReactNode {
  const [hasSecrets, setHasSecrets] = useState(true)
  const [typed, setTyped] = useState('')
  const [repeated, setRepeated] = useState('')
  const [share, setShare] = useState<number | null>(null)
  const [closing] = useState(() => new AbortController())

  async function backUp(): Promise<void> {
    const passphrase = hasSecrets ? checked(BackupPassphrase, typed) : undefined
    if (hasSecrets && typed !== repeated) throw new Error('The two passphrases differ.')
    const isLocked = hasSecrets && (await call('vault.status', {})).state === 'locked'
    if (isLocked && !(await openVault('Its accounts and keys go into the backup.')))
      throw new Error('The vault is still locked.')
    if (!desktop) return onSaved(`Downloaded as ${await downloadBackup(passphrase, setShare, closing.signal)}`)
    const folder = await desktop.chooseFolder()
    if (folder) onSaved(`Saved as ${(await call('backup.write', { folder, passphrase })).file}`)
  }

  function close(): void {
    closing.abort()
    onClose()
  }

  return (
    <FormDialog
      title="Back up"
      description="One file with your routines, runs, schedules, batches and settings."
      action={desktop ? 'Choose a folder…' : 'Download'}
      failure="No backup was made"
      onSubmit={backUp}
      onClose={close}
    >
      <Checkbox
        label="Encrypt it, and include accounts and keys"
        hint={hasSecrets ? 'It can then bring everything back on a new computer.' : LEFT_OUT}
        checked={hasSecrets}
        onChange={setHasSecrets}
      />
      {hasSecrets && (
        <>
          <PassphraseField
            label="Passphrase"
            hint="Keep it somewhere safe. Nobody can open the backup without it."
            value={typed}
            onChange={setTyped}
          />
          <PassphraseField label="The same again" value={repeated} onChange={setRepeated} />
        </>
      )}
      <Progress label="Downloading" share={share} />
    </FormDialog>
  )
}

export interface ChosenBackup {
  file: File
  isEncrypted: boolean
}

export function RestoreDialog({ file, isEncrypted, onClose }: ChosenBackup & { onClose: () => void }): ReactNode {
  const [passphrase, setPassphrase] = useState('')
  const [share, setShare] = useState<number | null>(null)
  const [{ uploadId, closing }] = useState(() => ({ uploadId: crypto.randomUUID(), closing: new AbortController() }))
  // The upload is kept, so that a wrong passphrase does not need a second one.
  const path = useRef(desktop?.pathOf(file))

  async function restore(): Promise<void> {
    if (isEncrypted && passphrase === '') throw new Error('Enter the passphrase of the backup.')
    const isLocked = isEncrypted && (await call('vault.status', {})).state === 'locked'
    // If it stays locked, its passphrase may be forgotten, and the backup is the way out.
    if (isLocked) await openVault('The accounts of the backup will open with the same passphrase.')
    path.current ||= await uploadBackup(file, uploadId, setShare, closing.signal).finally(() => setShare(null))
    await call('backup.restore', { file: path.current, passphrase })
  }

  function close(): void {
    closing.abort()
    call('backup.dropUpload', { uploadId }).catch(() => {})
    onClose()
  }

  return (
    <FormDialog
      title={`Restore ${file.name}?`}
      description={`At the next start it replaces your routines, runs and settings${
        isEncrypted ? ', and your accounts and keys' : ''
      }. What it replaces is set aside in the data folder. Until then, you can cancel.`}
      action="Restore"
      failure="It was not restored"
      onSubmit={restore}
      onClose={close}
    >
      {isEncrypted && <PassphraseField label="Passphrase of the backup" value={passphrase} onChange={setPassphrase} />}
      <small>{UNKNOWN_SINCE}</small>
      <Progress label="Uploading" share={share} />
    </FormDialog>
  )
}
