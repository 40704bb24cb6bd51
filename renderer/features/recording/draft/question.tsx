import { MessageCircleQuestionMark } from 'lucide-react'
import type { ReactNode } from 'react'
import { Form } from '#renderer/ui/forms/form.tsx'
import styles from './question.module.css'

interface QuestionProps {
  text: string
  onAnswer: () => void
  children: ReactNode
}

/** A question that must be answered before the draft can be saved. */
export function Question({ text, onAnswer, children }: QuestionProps): ReactNode {
  return (
    <Form className={styles.question} data-tone="waiting" aria-label={text} onSubmit={onAnswer}>
      <h2>
        <MessageCircleQuestionMark />
        {text}
      </h2>
      {children}
    </Form>
  )
}

interface OptionProps {
  label: string
  isChosen: boolean
  onChoose: () => void
  /** What else it needs to know, shown once it is chosen. */
  children?: ReactNode
}

export function Option({ label, isChosen, onChoose, children }: OptionProps): ReactNode {
  return (
    <div className={styles.option}>
      <label>
        <input type="radio" name="answer" checked={isChosen} onChange={onChoose} />
        {label}
      </label>
      {isChosen && children}
    </div>
  )
}
