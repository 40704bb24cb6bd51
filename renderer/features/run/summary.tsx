import { Progress } from 'radix-ui'
import type { ReactNode } from 'react'
import { formatCost, formatCount, formatDuration, formatMoment, formatSite } from '#renderer/ui/format.ts'
import { useNow } from '#renderer/ui/hooks/use-now.ts'
import { Disclosure } from '#renderer/ui/layout/details.tsx'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import { Title } from '#renderer/ui/layout/title.tsx'
import { fragmentOf } from '#shared/model/route'
import { type DeciderChoice, type ReplaySpec, routineOf } from '#shared/model/runs'
import { APPROVALS_OFF, factsOfSpec } from '#shared/model/runs/run-facts'
import { Plan } from './plan.tsx'
import { activeMs, followUpsOf, lastStep, type Run } from './state/fold.ts'
import { isReplay, progressOf, headlineAt, headlineOf } from './state/headline.ts'
import styles from './summary.module.css'

function nameOf(decider: DeciderChoice): string {
  switch (decider.kind) {
    case 'model':
      return decider.model.name
    case 'endpoint':
      return `Decided by ${formatSite(decider.baseUrl)}`
    case 'tour':
      return 'Scripted tour, no model'
    case 'none':
      return 'No model'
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

function Values({ routine: { values, environment } }: { routine: ReplaySpec }): ReactNode {
  const pairs = [...Object.entries(values), ...(environment ? [['Environment', environment]] : [])]
  if (pairs.length === 0) return null
  return (
    <dl className={styles.values} {...SCROLLS}>
      {pairs.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

function Spending({ usage }: Pick<Run, 'usage'>): ReactNode {
  return (
    <>
      <Figure label="Model calls">{usage.modelCalls}</Figure>
      {usage.costUsd !== null && <Figure label="Cost">{formatCost(usage.costUsd)}</Figure>}
    </>
  )
}

function Tokens({ usage: { inputTokens, cachedTokens, outputTokens } }: Pick<Run, 'usage'>): ReactNode {
  if (inputTokens === 0) return null
  return (
    <div className={styles.tokens}>
      <Disclosure title="What the model used">
        {formatCount(inputTokens)} tokens in ({formatCount(cachedTokens)} cached), {formatCount(outputTokens)} out
      </Disclosure>
    </div>
  )
}

/** The heading is the first goal, so this keeps its outcome apart from that of the follow-up. */
function FollowUp({ run }: { run: Run }): ReactNode {
  const followUps = followUpsOf(run)
  const ending = followUps[0]?.after
  if (!ending) return null
  const { tone, icon: Icon, title } = headlineAt(ending, run)
  return (
    <>
      <p className={styles.first} data-tone={tone}>
        <Icon />
        {title}
      </p>
      <p className={styles.followUp}>Follow-up: {followUps.at(-1)?.goal}</p>
    </>
  )
}

export function Summary({ run, alone }: { run: Run; alone: boolean }): ReactNode {
  const { spec, usage } = run
  const routine = routineOf(spec)
  const isFree = spec.kind !== 'goal' && usage.modelCalls === 0
  const { approvalsOff } = factsOfSpec(spec)
  const percent = Math.round(Math.min(100, Math.max(0, progressOf(run))))
  return (
    <header className={styles.summary}>
      <div className={styles.goal} {...SCROLLS}>
        <Title>
          {routine && !alone ? (
            <a href={fragmentOf({ screen: 'routine', routineId: routine.id })} title="Open the routine">
              {routine.name}
            </a>
          ) : (
            (routine?.name ?? spec.goal)
          )}
        </Title>
      </div>
      <p className={styles.origin}>
        {spec.client && (
          <span className={styles.decider} title="The program that started this run">
            {spec.client.name}
          </span>
        )}
        {spec.rehearse && <span className={styles.decider}>Rehearsal</span>}
        {approvalsOff && (
          <span className={styles.decider} data-tone="waiting">
            {APPROVALS_OFF[approvalsOff]}
          </span>
        )}
        {spec.fleet && <span className={styles.decider}>On a worker</span>}
        {routine && <span className={styles.decider}>Routine, version {routine.version}</span>}
        {!isFree && !spec.fleet && <span className={styles.decider}>{nameOf(spec.decider)}</span>}
        {formatMoment(run.createdAt)}
      </p>
      {routine && <Values routine={routine} />}
      <FollowUp run={run} />
      {spec.kind !== 'program' && (
        <div className={styles.progress} data-tone={headlineOf(run).tone}>
          <Progress.Root
            value={percent}
            aria-label={isReplay(spec) || run.plan ? 'Progress' : 'Progress, as the agent estimates it'}
          >
            <Progress.Indicator style={{ width: `${percent}%` }} />
          </Progress.Root>
          {percent}%
        </div>
      )}
      <Plan run={run} />
      <dl className={styles.figures}>
        <Figure label="Active" title="The clock stops while the run waits for you">
          <ActiveTime run={run} />
        </Figure>
        {isFree ? <Figure label="Steps">{lastStep(run)?.step ?? 0}</Figure> : <Spending usage={usage} />}
      </dl>
      <Tokens usage={usage} />
    </header>
  )
}
