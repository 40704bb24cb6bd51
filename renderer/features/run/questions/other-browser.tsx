import { AppWindow } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { BrowserSignInDialog } from '#renderer/features/accounts/browser-sign-in-dialog.tsx'
import { openVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { showRun } from '#renderer/ui/navigation.ts'
import { messageOf } from '#shared/errors'
import { originOf } from '#shared/text/address'
import { nameOfSite } from '#shared/text/names'
import type { Run } from '../state/fold.ts'

interface OtherBrowserProps {
  runId: string
  run: Run
  alone: boolean
}

function WaysOn({
  runId,
  run,
  alone,
  reason,
  onSignIn,
}: OtherBrowserProps & { reason: string; onSignIn: (name: string) => void }): ReactNode {
  const { spec } = run
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const isHidden = useStream('view.state', spec.fleet ? null : { runId }).data?.realWindow === false
  const mayStartAgain = !alone && !spec.fleet && spec.kind !== 'program' && spec.kind !== 'recording'

  async function goOnInWindow(): Promise<void> {
    await call('runs.useRealWindow', { runId })
    await call('runs.resume', { runId })
  }

  async function signIn(): Promise<void> {
    if (!(await openVault('The account is kept in it.'))) return
    const [only, another] = await call('accounts.list', { url: spec.url })
    onSignIn(spec.login ?? (only && !another ? only.name : nameOfSite(originOf(spec.url))))
  }

  /** The new run comes first, so that this one stays if the browser cannot be reached. */
  async function startInOwnBrowser(): Promise<void> {
    const started = await call('runs.again', { runId, browser: { kind: 'attached' }, login: null })
    await call('runs.stop', { runId })
    showRun(started)
  }

  const way = (words: string, work: () => Promise<unknown>, isFirst = false): ReactNode => (
    <Button
      look={isFirst ? 'primary' : 'outline'}
      disabled={busy}
      onClick={() => {
        setProblem(null)
        start(work)
      }}
    >
      {words}
    </Button>
  )
  const footer = (
    <>
      {mayStartAgain && <CardButtons>{way('Sign in with your browser…', signIn, !isHidden)}</CardButtons>}
      {mayStartAgain && <CardButtons>{way('Run it in my own browser', startInOwnBrowser)}</CardButtons>}
      <CardButtons>
        {way('Try again', () => call('runs.resume', { runId }))}
        {isHidden && way('Go on in a real window', goOnInWindow, true)}
      </CardButtons>
    </>
  )
  return (
    <Card tone="waiting" icon={AppWindow} title="The site does not let this run in" footer={footer}>
      <p>{reason}</p>
      {problem && (
        <p role="alert">
          <Explained>{problem}</Explained>
        </p>
      )}
      {mayStartAgain && (
        <small>With your own browser, the run starts again, and asks before it repeats a change.</small>
      )}
    </Card>
  )
}

/** The ways on when a site refuses the run's browser. Its dialog outlasts the run, which has to let go of the profile. */
export function OtherBrowser(props: OtherBrowserProps): ReactNode {
  const { runId, run } = props
  const { state, spec } = run
  const [account, setAccount] = useState<string | null>(null)
  return (
    <>
      {state.phase === 'needs_person' && state.cause === 'browser' && (
        <WaysOn {...props} reason={state.reason} onSignIn={setAccount} />
      )}
      {account !== null && (
        <BrowserSignInDialog
          name={account}
          url={originOf(spec.url)}
          remark="This run stops, and starts again when you have signed in."
          onStart={async () => state.phase === 'finished' || call('runs.stop', { runId })}
          onDone={(login) => call('runs.again', { runId, login }).then(showRun)}
          onClose={() => setAccount(null)}
        />
      )}
    </>
  )
}
