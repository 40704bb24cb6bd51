import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { CardButtons } from '#renderer/ui/layout/card.tsx'
import type { ModelQuestion } from '#shared/model/drafts'
import { revise } from '../revise.ts'
import { Option, Question } from './question.tsx'

export function ModelQuestionCard({
  recordingId,
  question,
}: {
  recordingId: string
  question: ModelQuestion
}): ReactNode {
  const { id: questionId, text, choices } = question
  const [chosen, choose] = useState(choices[0] ?? null)
  const [typed, setTyped] = useState('')
  const [busy, start] = useTask()
  const request = chosen ?? typed.trim()
  const ownWords = <input aria-label="Your answer" value={typed} onChange={(event) => setTyped(event.target.value)} />

  return (
    <Question text={text} onAnswer={() => start(() => revise({ recordingId, request, questionId }))}>
      {choices.map((choice) => (
        <Option key={choice} label={choice} isChosen={chosen === choice} onChoose={() => choose(choice)} />
      ))}
      {choices.length === 0 ? (
        ownWords
      ) : (
        <Option label="Something else" isChosen={chosen === null} onChoose={() => choose(null)}>
          {ownWords}
        </Option>
      )}
      <CardButtons>
        <Button
          disabled={busy}
          onClick={() => start(() => call('recordings.dismissQuestion', { recordingId, questionId }))}
        >
          Leave as it is
        </Button>
        <Button type="submit" busy={busy} disabled={!request}>
          Answer
        </Button>
      </CardButtons>
    </Question>
  )
}
