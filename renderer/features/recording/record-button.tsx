import { CircleDot } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { useWarmBrowser } from '#renderer/engine/use-warm-browser.ts'
import { BrowserField, type BrowserKind } from '#renderer/features/accounts/browser-field.tsx'
import { loginAmong } from '#renderer/features/accounts/logins.ts'
import { openVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { NameField } from '#renderer/ui/forms/name-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { Folded } from '#renderer/ui/layout/details.tsx'
import { showRun } from '#renderer/ui/navigation.ts'
import { WebAddress } from '#shared/text/address'

export function RecordDialog({ startsAt = '', onClose }: { startsAt?: string; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(startsAt)
  const [chosenLogin, chooseLogin] = useState<string | null>()
  const [browser, setBrowser] = useState<BrowserKind>('hidden')
  const { data: address } = WebAddress.safeParse(typed)
  const logins = useQuery('logins.list', address && browser !== 'attached' ? { url: address } : null).data ?? []

  // A browser that will not start is reported when the recording needs it.
  useWarmBrowser()

  async function record(): Promise<void> {
    const url = checked(WebAddress, typed)
    // Asked afresh, because Enter can come before the logins of the address that was just typed are on show.
    const known = browser === 'attached' ? [] : await call('logins.list', { url }).catch(() => [])
    const login = loginAmong(known, chosenLogin)?.name ?? null
    if (login && !(await openVault(`This recording starts signed in as “${login}”.`)))
      throw new Error('Unlock the vault, or start signed out.')
    showRun(await call('recordings.start', { url, login, browser: { kind: browser } }))
  }

  return (
    <FormDialog
      title="Record a routine"
      description="Do the chore once yourself. Then review the steps, and save them as a routine. Passwords are never recorded."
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
      <Folded title="Options">
        <BrowserField value={browser} onChange={setBrowser} />
      </Folded>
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
