import { AppWindow, Hourglass } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel, ModalProblem } from '#renderer/ui/dialogs/modal.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { checked, Form } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { OutputOf } from '#shared/commands'
import { messageOf } from '#shared/errors'
import { type Account, VaultName } from '#shared/model/accounts'
import { WebAddress } from '#shared/text/address'
import { findNamed } from '#shared/text/names'
import styles from './accounts.module.css'

const DONE = 'done'

function hintFor(account: Account | undefined): string {
  if (!account) return 'A new account gets this name.'
  const user = account.username ? `Sign in as ${account.username}. ` : ''
  if (account.signIn?.inProfile) return `${user}This account has a profile already, which is opened.`
  return `${user}${account.signIn ? 'The profile replaces its saved sign-in.' : 'This account gets a profile.'}`
}

interface BrowserSignInProps {
  name?: string
  url?: string
  /** What else happens, as a sentence. */
  remark?: string
  /** Called before the browser opens. */
  onStart?: () => Promise<unknown>
  /** Called with the account's name, once the person has quit the browser or pressed Done. */
  onDone?: (name: string) => Promise<unknown>
  onClose: () => void
}

/** Opens an account's profile in the person's ordinary browser. Closing the dialog quits that. The vault must be open. */
export function BrowserSignInDialog({ remark, onStart, onDone, onClose, ...given }: BrowserSignInProps): ReactNode {
  const client = useEngine((engine) => engine.client)
  const [name, setName] = useState(given.name ?? '')
  const [url, setUrl] = useState(given.url ?? '')
  const [stage, setStage] = useState<OutputOf<'accounts.signInWithBrowser'> | null>(null)
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const accounts = useQuery('accounts.list', {}).data ?? []
  const browser = useRef<AbortController>(null)

  useEffect(() => () => browser.current?.abort(), [])

  async function signIn(): Promise<void> {
    setProblem(null)
    const input = { url: checked(WebAddress, url), name: checked(VaultName, name) }
    if (!client) throw new Error('Wheelhouse is not connected.')
    const { signal } = (browser.current = new AbortController())
    await onStart?.()
    try {
      for await (const next of client.watch('accounts.signInWithBrowser', input, signal)) setStage(next)
    } finally {
      setStage(null)
      refreshQueries()
    }
    if (signal.aborted && signal.reason !== DONE) return
    await onDone?.(input.name)
    onClose()
  }

  return (
    <Modal
      size="medium"
      title="Sign in with your browser"
      description="Your ordinary Chrome or Edge opens on a profile of this account’s own, and Wheelhouse sees nothing of what you do there. The account’s runs then go on in that profile."
      onClose={onClose}
    >
      <Form
        className={styles.form}
        spellCheck={false}
        onSubmit={() => (stage === 'open' ? browser.current?.abort(DONE) : start(signIn))}
      >
        {stage === null && (
          <>
            <TextField label="Site" placeholder="Such as mail.example.com" value={url} onChange={setUrl} />
            <TextField
              label="Account"
              placeholder="Such as Mail"
              hint={hintFor(findNamed(accounts, name.trim()))}
              value={name}
              onChange={setName}
            />
            {remark && <small>{remark}</small>}
          </>
        )}
        <output hidden={stage === null}>
          {stage === 'waiting' && (
            <Callout tone="plain" icon={Hourglass} title="Opening your browser">
              <p>If a run or another window is using this profile, it opens when that has ended.</p>
            </Callout>
          )}
          {stage === 'open' && (
            <Callout tone="person" icon={AppWindow} title="Your browser is open">
              <p>
                Sign in there, and then press Done, which quits it. Runs can use every site that you sign in to there.
              </p>
            </Callout>
          )}
        </output>
        <ModalProblem title="That did not work" problem={problem} />
        <div className={dialog.buttons}>
          <ModalCancel>{stage === 'open' ? 'Close' : 'Cancel'}</ModalCancel>
          <Button type="submit" look="primary" busy={busy && stage !== 'open'}>
            {stage === 'open' ? 'Done' : 'Open the browser'}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
