import { Check, ShieldQuestionMark } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { RunState } from '#shared/runs'
import { call } from '../engine/connection.ts'
import { forStepOf } from '../routines/outline.ts'
import { Button } from '../ui/button.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import { Code } from '../ui/code.tsx'
import { Details } from '../ui/details.tsx'
import { formatOrigins } from '../ui/format.ts'
import { isEnter } from '../ui/keys.ts'
import { onSingleClick, useArmed } from '../ui/use-armed.ts'
import { useTask } from '../ui/use-task.ts'
import { Card, CardButtons } from './card.tsx'
import { SentValues } from './sent-values.tsx'

interface ApprovalCardProps {
  runId: string
  question: Extract<RunState, { phase: 'needs_approval' }>
  isReplay: boolean
  /** The program whose step it is, if one takes the steps. */
  client: string | undefined
}

/** Keyed by its question's id, so that each starts unarmed, unticked and without the focus. */
export function ApprovalCard({ runId, question, isReplay, client }: ApprovalCardProps): ReactNode {
  const [note, setNote] = useState('')
  const [always, setAlways] = useState(false)
  const [busy, start] = useTask()
  const armed = useArmed()
  const asked = { runId, approvalId: question.id }
  const approve = (): void => start(() => call('runs.answerApproval', { ...asked, approved: true, always }))
  const reject = (): void =>
    start(() => call('runs.answerApproval', { ...asked, approved: false, note: note.trim() || undefined }))

  const footer = (
    <>
      {question.always?.login && (
        <Checkbox
          label={`Always allow scripts with “${question.always.login}”`}
          hint="Any script, also a coding agent’s. You can take it back in the vault."
          checked={always}
          onChange={setAlways}
        />
      )}
      {question.always && !question.always.login && (
        <Checkbox
          label={`Always ${question.always.routine ? forStepOf(question.always.routine) : 'for this button on this site'}`}
          hint={`“${question.always.control}” on ${formatOrigins([question.always.origin])}, whatever it sends`}
          checked={always}
          onChange={setAlways}
        />
      )}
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
        <Button look="primary" icon={Check} disabled={busy || !armed} onClick={onSingleClick(approve)}>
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
      <p>{question.sentence}</p>
      <small>{question.reason}</small>
      <SentValues values={question.values} />
      {typeof question.action.code === 'string' && <Code numbered>{question.action.code}</Code>}
      <Details of={question.action} />
    </Card>
  )
}
