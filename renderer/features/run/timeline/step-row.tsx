import { Check, CircleAlert, Minus, X } from 'lucide-react'
import { memo, type ReactNode, useEffect, useRef } from 'react'
import { ChangeLine } from '#renderer/features/changes/change-list.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import { Details } from '#renderer/ui/layout/details.tsx'
import type { Write } from '#shared/model/runs/writes'
import { explain } from '#shared/text/explain'
import type { StepEntry } from '../state/fold.ts'
import styles from './timeline.module.css'

const MARKS = {
  underway: { tone: 'agent', icon: <Spinner /> },
  unknown: { tone: 'waiting', icon: <CircleAlert /> },
  done: { tone: 'good', icon: <Check /> },
  failed: { tone: 'bad', icon: <X /> },
  cut_short: { tone: 'plain', icon: <Minus /> },
} satisfies Record<string, { tone: Tone; icon: ReactNode }>

const NO_OUTCOME = 'The run was cut off here, so it is not known whether it took effect.'

/** A page's title says enough, and its address is under Details. */
const withoutAddress = (report: string): string => report.replace(/(?<=Loaded "[^"]+") \(\S+\)/, '')

interface StepRowProps {
  step: StepEntry
  changes: Write[] | undefined
  /** Whether the report is already on show as what the run waits for. */
  awaited: boolean
  chosen: boolean
  onChoose: ((step: number) => void) | undefined
}

export const StepRow = memo(function StepRow({ step, changes, awaited, chosen, onChoose }: StepRowProps): ReactNode {
  const row = useRef<HTMLLIElement>(null)
  const { outcome } = step
  const status = outcome?.status ?? 'underway'
  const report = outcome?.status === 'unknown' ? NO_OUTCOME : outcome?.report

  useEffect(() => {
    if (chosen) row.current?.scrollIntoView({ block: 'nearest' })
  }, [chosen])

  return (
    <li ref={row} className={styles.row} data-tone={MARKS[status].tone} data-status={status}>
      {MARKS[status].icon}
      <p className={styles.sentence}>
        {/* The sentence is no part of the button's name: it may quote a page's own "Stop" or "Approve". */}
        {onChoose && (
          <button
            type="button"
            className={styles.choose}
            aria-label={`Picture of step ${step.step}`}
            aria-pressed={chosen}
            onClick={() => onChoose(step.step)}
          />
        )}
        {step.sentence}
        {step.row && ` in the row for ${step.row}`}
      </p>
      <span className={styles.number}>{step.step}</span>
      {step.reasoning && <p className={styles.reasoning}>{step.reasoning}</p>}
      {report && !awaited && (
        <p className={styles.report}>{status === 'done' ? withoutAddress(report) : explain(report)}</p>
      )}
      {changes?.map((change) => (
        <ChangeLine key={change.id} change={change} isPending={!outcome} />
      ))}
      <Details of={{ page: step.url, action: step.action, report }} />
    </li>
  )
})
