import { CircleAlert, CircleHelp } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { type BatchPreview, type DateOrder, type Encoding, ENCODINGS } from '#shared/model/batches'
import styles from '../batch.module.css'

interface ObstacleProps {
  preview: BatchPreview
  onAnswer: (parameter: string, order: DateOrder) => void
  onChooseEncoding: (encoding: Encoding) => void
}

/** The first thing that keeps the batch from starting. */
export function Obstacle({ preview, onAnswer, onChooseEncoding }: ObstacleProps): ReactNode {
  const [problem] = preview.problems
  const [question] = preview.dateQuestions
  if (preview.text?.isGuess)
    return (
      <Callout tone="waiting" icon={CircleHelp} title="Which of these reads right?">
        The file does not say how its letters are stored.
        <ul className={styles.encodings} aria-label="Encodings">
          {preview.text.choices.map(({ encoding, sample }) => (
            <li key={encoding}>
              <button type="button" onClick={() => onChooseEncoding(encoding)}>
                <bdi>{sample}</bdi>
                <small>{ENCODINGS[encoding]}</small>
              </button>
            </li>
          ))}
        </ul>
      </Callout>
    )
  if (problem)
    return (
      <Callout tone="waiting" icon={CircleAlert} title="It cannot start yet">
        {problem}
      </Callout>
    )
  if (!question) return null
  const { parameter, column, row, text } = question
  return (
    <Callout tone="waiting" icon={CircleHelp} title={`Which comes first in “${column}”?`}>
      {text} in row {row} can be read both ways.
      <div className={styles.answers}>
        <Button onClick={() => onAnswer(parameter, 'dmy')}>The day</Button>
        <Button onClick={() => onAnswer(parameter, 'mdy')}>The month</Button>
      </div>
    </Callout>
  )
}
