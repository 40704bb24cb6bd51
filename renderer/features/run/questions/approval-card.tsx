import { Check, ShieldQuestionMark } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { ChangeLine } from '#renderer/features/changes/change-list.tsx'
import { RequestDetails, SentValues } from '#renderer/features/changes/sent-values.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { formatAmount, formatPage } from '#renderer/ui/format.ts'
import { onSingleClick, useArmed } from '#renderer/ui/hooks/use-armed.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { useTyped } from '#renderer/ui/hooks/use-typed.ts'
import { isEnter } from '#renderer/ui/keys.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { Clamped } from '#renderer/ui/layout/clamped.tsx'
import { Code } from '#renderer/ui/layout/code.tsx'
import { Details } from '#renderer/ui/layout/details.tsx'
import type { RunState } from '#shared/model/runs'
import type { SentValue, Write, WriteRequest } from '#shared/model/runs/writes'
import { type Allowance, Allowances } from './allowances.tsx'
import styles from './approval-card.module.css'

/** As many as fit into the smallest window. */
const MOST_VALUES = 6

const REPEATED = 'This may have been sent already'

function Repeats({ repeats }: { repeats: Write[] }): ReactNode {
  const last = repeats.at(-1)
  if (!last) return null
  return (
    <div className={styles.repeats}>
      <h3>{REPEATED}</h3>
      <small>{repeats.length > 1 ? `The last of ${repeats.length} earlier times:` : 'The earlier time:'}</small>
      <ChangeLine change={last} />
      <small>Approve only to send it once more.</small>
    </div>
  )
}

function Sent({ title, values, write }: { title: string; values: SentValue[]; write?: WriteRequest }): ReactNode {
  const count = values.filter(({ isFolded }) => !isFolded).length
  if (count === 0 && !write) return null
  return (
    <div className={styles.sent}>
      <h3>{count === 1 ? title : `${title}: ${count > 0 ? formatAmount(count, 'value') : 'no values to read'}`}</h3>
      <SentValues values={values} most={MOST_VALUES} />
      {write && <RequestDetails write={write} />}
    </div>
  )
}

function HeldWrites({ writes }: { writes: WriteRequest[] }): ReactNode {
  return writes.map((write, index) => (
    <Sent
      key={index}
      title={writes.length > 1 ? `Change ${index + 1} of ${writes.length}` : 'About to be sent'}
      values={write.values}
      write={write}
    />
  ))
}

interface ApprovalCardProps {
  runId: string
  question: Extract<RunState, { phase: 'needs_approval' }>
  isReplay: boolean
  /** The program whose step it is, if one takes the steps. */
  client: string | undefined
}

/** Keyed by its question's id, so that each starts unarmed, with nothing chosen and without the focus. */
export function ApprovalCard({ runId, question, isReplay, client }: ApprovalCardProps): ReactNode {
  const { sentence, reason, action, values, writes = [], repeats = [] } = question
  const { text: note, setText: setNote } = useTyped(`rejection ${question.id}`)
  const [allowance, setAllowance] = useState<Allowance | null>(null)
  const [busy, start] = useTask()
  const armed = useArmed()
  const asked = { runId, approvalId: question.id }
  const allowed = allowance === 'always' ? { always: true } : { permit: allowance ?? undefined }
  const approve = (): void => start(() => call('runs.answerApproval', { ...asked, approved: true, ...allowed }))
  const reject = (): void =>
    start(() => call('runs.answerApproval', { ...asked, approved: false, note: note.trim() || undefined }))
  // A repeat has a box of its own.
  const reasons = reason.split(/(?<=\.) /).filter((each) => !each.startsWith(REPEATED))
  const [held] = writes

  const footer = (
    <>
      <Allowances question={question} chosen={allowance} onChoose={setAllowance} />
      {!isReplay && (
        <input
          aria-label="If not, a note for the agent"
          placeholder="If not, say why (optional)"
          value={note}
          onChange={(event) => setNote(event.target.value)}
          onKeyDown={(event) => isEnter(event) && note.trim() !== '' && reject()}
        />
      )}
      <CardButtons>
        <Button disabled={busy} onClick={onSingleClick(reject)}>
          Reject
        </Button>
        <Button
          look={repeats.length > 0 ? 'outline' : 'primary'}
          icon={Check}
          disabled={busy || !armed}
          onClick={onSingleClick(approve)}
        >
          Approve
        </Button>
      </CardButtons>
    </>
  )
  return (
    <Card
      tone="waiting"
      icon={ShieldQuestionMark}
      title={`May ${client ?? (isReplay ? 'the routine' : 'the agent')} do this?`}
      footer={footer}
    >
      <Repeats repeats={repeats} />
      <p className={styles.step}>
        <Clamped>{sentence}</Clamped>
      </p>
      <p className={styles.reason} data-grave={writes.some(({ stake }) => stake)}>
        {reasons.join(' ')}
      </p>
      {held ? (
        <>
          <small className={styles.page} title={held.page}>
            {writes.length > 1 ? `${writes.length} changes, on` : 'On'} {formatPage(held.page)}
          </small>
          <HeldWrites writes={writes} />
        </>
      ) : (
        <>
          <Sent title="About to be sent" values={values} />
          {typeof action.code === 'string' && <Code numbered>{action.code}</Code>}
          <Details of={action} />
        </>
      )}
    </Card>
  )
}
