import { CircleAlert, FileX, Hand } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatAmount } from '#renderer/ui/format.ts'
import { MoreButton } from '#renderer/ui/layout/clamped.tsx'
import { type Concern, concernsOf } from '#shared/model/trigger-concerns'
import type { LastRun, Trigger } from '#shared/model/triggers'
import { explain } from '#shared/text/explain'
import { hrefOf } from './last-run.tsx'
import styles from './triggers.module.css'
import { waitInWords } from './words.ts'

const MOST_SHOWN = 3

function failureInWords({ status, runId }: LastRun): string {
  if (status === 'succeeded') return 'A change may or may not have gone through'
  if (status === 'failed') return runId ? 'Its last run failed' : 'It could not start'
  return status === 'stopped' ? 'Its last run was stopped' : 'Its last run was cut off'
}

function Opener({ run, children }: { run: LastRun; children: string }): ReactNode {
  const href = hrefOf(run)
  return href && <LinkButton href={href}>{children}</LinkButton>
}

interface ConcernsProps {
  trigger: Trigger
  onChange: () => void
}

function ConcernCallout({ concern, trigger, onChange }: ConcernsProps & { concern: Concern }): ReactNode {
  const change = <Button onClick={onChange}>Change…</Button>
  if (concern.kind === 'problem')
    return (
      <Callout tone="bad" icon={CircleAlert} title="It cannot start" action={change}>
        {concern.text}
      </Callout>
    )

  const { run } = concern
  const reason = <span className={styles.brief}>{run.reason && explain(run.reason)}</span>
  if (concern.kind === 'waiting')
    return (
      <Callout tone="waiting" icon={Hand} title="It waits for you" action={<Opener run={run}>Answer</Opener>}>
        {reason}
        <small>It stops once it has waited for {waitInWords(trigger.waitMinutes)}.</small>
      </Callout>
    )
  if (concern.kind !== 'file') {
    const action = hrefOf(run) ? <Opener run={run}>See what happened</Opener> : change
    return (
      <Callout tone="bad" icon={CircleAlert} title={failureInWords(run)} action={action}>
        {reason}
      </Callout>
    )
  }

  const file = { triggerId: trigger.id, file: concern.run.file }
  const actions = (
    <>
      <Opener run={run}>Open</Opener>
      <Button onClick={() => attempt(callWithVault('triggers.retryFile', file))}>Try again</Button>
      <Button look="quiet" onClick={() => attempt(call('triggers.dismissFile', file))}>
        Dismiss
      </Button>
    </>
  )
  return (
    <Callout tone="bad" icon={FileX} title={`${file.file} is not done`} action={actions}>
      {reason}
    </Callout>
  )
}

/** What needs you, each with the way to deal with it. */
export function Concerns(props: ConcernsProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const concerns = concernsOf(props.trigger)
  return (
    <>
      {concerns.slice(0, showsAll ? undefined : MOST_SHOWN).map((concern, index) => (
        <ConcernCallout key={index} concern={concern} {...props} />
      ))}
      {concerns.length > MOST_SHOWN && (
        <MoreButton isOpen={showsAll} onChange={setShowsAll}>
          Show {formatAmount(concerns.length - MOST_SHOWN, 'more file')}
        </MoreButton>
      )}
    </>
  )
}
