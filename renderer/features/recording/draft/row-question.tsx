import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { asName } from '#renderer/features/inputs/parameter-fields.tsx'
import { templatedText } from '#renderer/features/steps/templated.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import { RowAnswer, type RowQuestion } from '#shared/model/drafts'
import { sentenceOf, type Step } from '#shared/model/steps'
import { Option, Question } from './question.tsx'

interface RowQuestionProps {
  recordingId: string
  question: RowQuestion
  steps: Step[]
}

export function RowQuestionCard({ recordingId, question, steps }: RowQuestionProps): ReactNode {
  const { row } = question
  const [rows, setRows] = useState<RowAnswer['rows']>('that_row')
  const [parameter, setParameter] = useState(question.parameter)
  const [lastStepId, setLastStepId] = useState(question.lastStepId)
  const [problem, setProblem] = useState<string | null>(null)
  const [busy, start] = useTask((error) => setProblem(messageOf(error)))
  const first = steps.findIndex(({ id }) => id === question.stepId)
  const choice = (value: RowAnswer['rows']): { isChosen: boolean; onChoose: () => void } => ({
    isChosen: rows === value,
    onChoose: () => setRows(value),
  })

  function submit(): void {
    const { data: answer, error } = RowAnswer.safeParse({ rows, parameter, lastStepId })
    setProblem(error?.issues[0]?.message ?? null)
    if (answer) start(() => call('recordings.answerRow', { recordingId, row, answer }))
  }

  return (
    <Question text={`Which row does step ${first + 1} mean?`} onAnswer={submit}>
      <Option label={`Always the row for ${row}`} {...choice('that_row')} />
      <Option label="A row that I name each time" {...choice('parameter')}>
        <Field stacked label="Name of the input">
          {(control) => (
            <input {...control} value={parameter} onChange={(event) => setParameter(asName(event.target.value))} />
          )}
        </Field>
      </Option>
      <Option label="The first row, whatever it holds" {...choice('first_row')} />
      <Option label="Every row, one after another" {...choice('every_row')}>
        <Field stacked label={`Repeat from step ${first + 1} up to`}>
          {(control) => (
            <select {...control} value={lastStepId} onChange={(event) => setLastStepId(event.target.value)}>
              {steps.slice(first).map((step, index) => (
                <option key={step.id} value={step.id}>
                  {first + index + 1}. {templatedText(step.name || sentenceOf(step))}
                </option>
              ))}
            </select>
          )}
        </Field>
      </Option>
      {problem && (
        <p role="alert">
          <Explained>{problem}</Explained>
        </p>
      )}
      <Button type="submit" busy={busy}>
        Answer
      </Button>
    </Question>
  )
}
