import { Progress } from 'radix-ui'
import type { ReactNode } from 'react'
import type { DeciderChoice } from '#shared/runs'
import { formatCost, formatCount, formatDuration, formatMoment, formatSite } from '../ui/format.ts'
import { useNow } from '../ui/use-now.ts'
import { activeMs, type Run } from './fold.ts'
import { standingOf } from './standing.ts'
import styles from './summary.module.css'

function nameOf(decider: DeciderChoice): string {
  switch (decider.kind) {
    case 'model':
      return decider.model.name
    case 'endpoint':
      return `Decided by ${formatSite(decider.baseUrl)}`
    case 'tour':
      return 'Scripted tour, no model'
  }
}

function Figure({ label, title, children }: { label: string; title?: string; children: ReactNode }): ReactNode {
  return (
    <div title={title}>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  )
}

function ActiveTime({ run }: { run: Run }): ReactNode {
  return formatDuration(activeMs(run, useNow(500)))
}

export function Summary({ run }: { run: Run }): ReactNode {
  const { spec, usage } = run
  const percent = Math.round(Math.min(100, Math.max(0, run.progress)))
  return (
    <header className={styles.summary}>
      <h1>{spec.goal}</h1>
      <p className={styles.origin}>
        <span className={styles.decider}>{nameOf(spec.decider)}</span>
        {formatMoment(run.createdAt)}
      </p>
      <div className={styles.progress} data-tone={standingOf(run.state).tone}>
        <Progress.Root value={percent} aria-label="Progress, as the agent estimates it">
          <Progress.Indicator style={{ width: `${percent}%` }} />
        </Progress.Root>
        {percent}%
      </div>
      <dl className={styles.figures}>
        <Figure label="Active" title="The clock stops while the run waits for you">
          <ActiveTime run={run} />
        </Figure>
        <Figure label="Model calls">{usage.modelCalls}</Figure>
        <Figure
          label="Tokens"
          title={`${usage.inputTokens} in (${usage.cachedTokens} cached), ${usage.outputTokens} out`}
        >
          {usage.modelCalls > 0 && usage.inputTokens === 0
            ? 'Not reported'
            : formatCount(usage.inputTokens + usage.outputTokens)}
        </Figure>
        {usage.costUsd !== null && <Figure label="Cost">{formatCost(usage.costUsd)}</Figure>}
      </dl>
    </header>
  )
}
