import { CircleDot } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { WebAddress } from '#shared/text/address'
import { call } from '../engine/connection.ts'
import { useQuery } from '../engine/use-query.ts'
import { showRun } from '../navigation.ts'
import { loginAmong } from '../new-run/draft.ts'
import { NameField } from '../routines/name-field.tsx'
import { Button } from '../ui/button.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import { checked } from '../ui/checked.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { TextField } from '../ui/text-field.tsx'
import { openVault } from '../vault/unlocking.ts'

export function RecordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('')
  const [chosenLogin, chooseLogin] = useState<string | null>()
  const [realWindow, setRealWindow] = useState(false)
  const { data: address } = WebAddress.safeParse(typed)
  const logins = useQuery('logins.list', address ? { url: address } : null).data ?? []

  // A browser that will not start is reported when the recording needs it.
  useEffect(() => void call('browser.warm', {}).catch(() => {}), [])

  async function record(): Promise<void> {
    const url = checked(WebAddress, typed)
    // Asked afresh, because Enter can come before the logins of the address that was just typed are on show.
    const login = loginAmong(await call('logins.list', { url }).catch(() => []), chosenLogin)?.name ?? null
    if (login && !(await openVault(`This recording starts signed in as “${login}”.`)))
      throw new Error('Unlock the vault, or start signed out.')
    showRun(await call('recordings.start', { url, login, browser: { kind: realWindow ? 'window' : 'hidden' } }))
  }

  return (
    <FormDialog
      title="Record a routine"
      description="Do the chore once yourself. Then review what you did, and make a routine of it. Passwords are never recorded."
      action="Start recording"
      failure="The recording has not started"
      onSubmit={record}
      onClose={onClose}
    >
      <TextField label="Start address" placeholder="Such as billing.example.com" value={typed} onChange={setTyped} />
      <NameField
        label="Account"
        none="Start signed out"
        among={logins}
        value={loginAmong(logins, chosenLogin)?.name ?? null}
        onChange={chooseLogin}
      />
      <Checkbox
        label="Use a real window"
        hint="For passkeys, and sites that refuse a hidden browser."
        checked={realWindow}
        onChange={setRealWindow}
      />
    </FormDialog>
  )
}

export function RecordButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button icon={CircleDot} onClick={() => setIsOpen(true)}>
        Record a routine
      </Button>
      {isOpen && <RecordDialog onClose={() => setIsOpen(false)} />}
    </>
  )
}
