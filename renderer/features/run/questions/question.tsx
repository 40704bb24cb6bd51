import { CircleQuestionMark, Gauge, KeyRound, Play, Repeat, UserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { ChangeList } from '#renderer/features/changes/change-list.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { onSingleClick, useArmed } from '#renderer/ui/hooks/use-armed.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { fragmentOf } from '#shared/model/route'
import type { Run } from '../state/fold.ts'
import { isReplay, steppingClientOf } from '../state/headline.ts'
import { ApprovalCard } from './approval-card.tsx'
import { LostStep, PersonsStep, RowNotFound } from './step-question.tsx'

interface QuestionProps {
  runId: string
  run: Run
  alone: boolean
}

function Resume({ runId, words = 'Resume' }: { runId: string; words?: string }): ReactNode {
  const [busy, start] = useTask()
  const resume = (): Promise<null> =>
    retryUnlocked('The model’s API key is kept in it.', () => call('runs.resume', { runId }))
  return (
    <Button command="pause" look="primary" icon={Play} busy={busy} onClick={() => start(resume)}>
      {words}
    </Button>
  )
}

/** Neither answer is the likelier one, so neither stands out. */
function DoubtAnswers({ runId }: { runId: string }): ReactNode {
  const [busy, start] = useTask()
  const armed = useArmed()
  const answer = (happened: boolean, words: string): ReactNode => (
    <Button
      disabled={busy || !armed}
      onClick={onSingleClick(() => start(() => call('runs.settleDoubt', { runId, happened })))}
    >
      {words}
    </Button>
  )
  return (
    <CardButtons>
      {answer(true, 'It went through')}
      {answer(false, 'It did not')}
    </CardButtons>
  )
}

/** What Wheelhouse itself asks of the operator, if anything. What the agent asks is in the timeline. */
export function Question({ runId, run, alone }: QuestionProps): ReactNode {
  const { state } = run
  if (state.phase === 'needs_approval')
    return (
      <ApprovalCard
        key={state.id}
        runId={runId}
        question={state}
        isReplay={isReplay(run.spec)}
        client={steppingClientOf(run.spec)}
      />
    )
  if (state.phase !== 'needs_person' || !state.cause) return null

  const resume = (
    <CardButtons>
      {state.cause === 'model' && !alone && (
        <LinkButton href={fragmentOf({ screen: 'settings' })}>Open Settings</LinkButton>
      )}
      <Resume runId={runId} words={state.cause === 'account' ? 'Go on as this user' : undefined} />
    </CardButtons>
  )
  switch (state.cause) {
    case 'doubt':
      return (
        <Card
          tone="waiting"
          icon={CircleQuestionMark}
          title="Did it go through?"
          footer={<DoubtAnswers runId={runId} />}
        >
          {state.writes?.length ? (
            <ChangeList changes={state.writes} />
          ) : (
            <p>
              <Explained>{state.reason}</Explained>
            </p>
          )}
          {state.writes?.some(({ outcome }) => outcome === 'refused') && (
            <p>You may have put that right while you were in control.</p>
          )}
          <small>
            To look on the site first, take control and then hand back. Nothing is repeated until you answer.
          </small>
        </Card>
      )
    case 'lost':
      return state.missingRow && run.spec.kind === 'routine' ? (
        <RowNotFound key={state.reason} runId={runId} missingRow={state.missingRow} />
      ) : (
        <LostStep key={state.reason} runId={runId} reason={state.reason} mayTeach={run.spec.kind !== 'recording'} />
      )
    case 'step':
      return <PersonsStep key={state.reason} runId={runId} reason={state.reason} />
    case 'model':
      return (
        <Card tone="waiting" icon={KeyRound} title="The model cannot be used" footer={resume}>
          <p>
            <Explained>{state.reason}</Explained>
          </p>
        </Card>
      )
    case 'account':
      return (
        <Card tone="waiting" icon={UserRound} title="Is this the right user?" footer={resume}>
          <p>
            <Explained>{state.reason}</Explained>
          </p>
        </Card>
      )
    case 'limit':
      return (
        <Card tone="waiting" icon={Gauge} title="Go on?" footer={resume}>
          <p>
            <Explained>{state.reason}</Explained>
          </p>
          <small>Settings has the limits for new runs.</small>
        </Card>
      )
    case 'browser':
      return null
    case 'stuck':
      return (
        <Card tone="waiting" icon={Repeat} title="The agent is going in circles" footer={resume}>
          <p>
            <Explained>{state.reason}</Explained>
          </p>
        </Card>
      )
  }
}
