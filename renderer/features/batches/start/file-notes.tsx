import { CheckCheck, CircleAlert, CircleHelp, EyeOff, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { formatAmount, formatMoment } from '#renderer/ui/format.ts'
import { type BatchPreview, type DateOrder, type Encoding, ENCODINGS } from '#shared/model/batches'
import styles from '../batch.module.css'
import type { RowSelection } from './use-row-selection.ts'

interface StartProblemProps {
  preview: BatchPreview
  onAnswer: (parameter: string, order: DateOrder) => void
  onChooseEncoding: (encoding: Encoding) => void
}

/** The first thing that keeps the batch from starting. */
export function StartProblem({ preview, onAnswer, onChooseEncoding }: StartProblemProps): ReactNode {
  const [problem] = preview.problems
  const [question] = preview.dateQuestions
  if (preview.text?.isGuess)
    return (
      <Callout tone="waiting" icon={CircleHelp} title="Which of these reads right?">
        The file does not say how its letters are stored.
        <ul className={styles.encodings} aria-label="Ways to read the file">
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

function DoneRows({ preview: { rows }, ticks }: { preview: BatchPreview; ticks: RowSelection }): ReactNode {
  const done = rows.filter(({ earlier }) => earlier?.state === 'done')
  if (done.length === 0) return null
  const last = formatMoment(Math.max(...done.map(({ earlier }) => Date.parse(earlier?.at ?? ''))))
  const again = done.filter(ticks.isTicked).length
  const [them, they] = done.length === 1 ? ['it', 'It is'] : ['them', 'They are']
  const title =
    done.length === rows.length
      ? 'Every row is done'
      : `${formatAmount(done.length, 'row')} ${done.length === 1 ? 'is' : 'are'} done`
  return (
    <Callout
      tone={again > 0 ? 'waiting' : 'good'}
      icon={CheckCheck}
      title={title}
      action={
        done.some(ticks.canTick) && (
          <Button onClick={() => ticks.tick(done, again === 0)}>
            {again > 0 ? `Leave ${them} out` : `Do ${them} again`}
          </Button>
        )
      }
    >
      Last done: {last}. {again > 0 ? `${formatAmount(again, 'row')} will be done a second time.` : `${they} left out.`}
    </Callout>
  )
}

/** Says which rows of the file will not run, and why. */
export function FileNotes({ preview, ticks }: { preview: BatchPreview; ticks: RowSelection }): ReactNode {
  const { notes, damage, rows } = preview
  const hasDoubts = rows.some(({ earlier }) => earlier?.state === 'unknown')
  return (
    <>
      {damage.length > 0 && (
        <Callout tone="waiting" icon={TriangleAlert} title="The record of an earlier batch is damaged">
          {damage.join(' ')} {hasDoubts && 'Look on the site, and tick the rows that are not done.'}
        </Callout>
      )}
      <DoneRows preview={preview} ticks={ticks} />
      {notes.length > 0 && (
        <Callout tone="plain" icon={EyeOff} title="Not everything in the file runs">
          {notes.join(' ')}
        </Callout>
      )}
    </>
  )
}
