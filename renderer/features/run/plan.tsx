import { Check, Circle, CircleDot } from 'lucide-react'
import type { ReactNode } from 'react'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import styles from './plan.module.css'
import type { Run } from './state/fold.ts'
import { endingOf, hasQuestion, headlineOf } from './state/headline.ts'

/** It folds up to one line when a question or the result needs the room. */
export function Plan({ run }: { run: Run }): ReactNode {
  if (!run.plan) return null
  const { items } = run.plan
  const ending = endingOf(run.state)
  const isDone = ending?.status === 'succeeded'
  const current = isDone ? items.length : run.plan.current - 1
  return (
    <details className={styles.plan} data-tone={headlineOf(run).tone} open={!ending && !hasQuestion(run.state)}>
      <summary>
        Plan, {isDone ? 'at its end' : `${current + 1} of ${items.length}`}
        {!isDone && <span>: {items[current]}</span>}
      </summary>
      <ol aria-label="Plan" {...SCROLLS}>
        {items.map((item, index) => (
          <li key={index} aria-current={index === current && 'step'}>
            {index < current ? <Check /> : index === current ? <CircleDot /> : <Circle />}
            <p>{item}</p>
          </li>
        ))}
      </ol>
    </details>
  )
}
