import { CircleDot, Flag, Info, MessageSquare, MousePointer2, StickyNote, Table, Unplug } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useMemo, useRef } from 'react'
import { useIsAlone, useOnlyWatches } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import { formatAmount, formatDuration, formatMoment, formatNumber } from '#renderer/ui/format.ts'
import { SCROLLS } from '#renderer/ui/layout/scrolls.ts'
import { changesOf, type RunEvent } from '#shared/model/runs/events'
import type { Write } from '#shared/model/runs/writes'
import { type TimelineEntry, lastStep, type Run, type StepEntry } from '../state/fold.ts'
import { asksInWords, isReplay, readerOf, headlineAt, headlineOf } from '../state/headline.ts'
import { ExtractRow } from './extract.tsx'
import findings from './findings.module.css'
import { FixRow } from './fixes.tsx'
import { FlowRow, ItemRow } from './flow-rows.tsx'
import { EnlargeButton } from './rows.tsx'
import { Findings, RunEnding } from './run-ending.tsx'
import { LogRow, OutputRow } from './script-rows.tsx'
import { StepRow } from './step-row.tsx'
import styles from './timeline.module.css'
import { useShownEntries } from './use-shown-entries.ts'

/** Within this many pixels of the end, the timeline follows new steps. */
const FOLLOW_WITHIN = 48

function FollowUpRows({
  entry: { goal, after, collected },
  run,
}: {
  entry: Extract<TimelineEntry, { kind: 'follow_up' }>
  run: Run
}): ReactNode {
  const earlier = after && headlineAt(after, run)
  return (
    <>
      {earlier && (
        <li className={styles.row} data-tone={earlier.tone}>
          <earlier.icon />
          <p className={styles.sentence}>{earlier.title}</p>
          <p className={styles.aside}>
            <Explained>{after.error ?? earlier.detail}</Explained>
          </p>
          <Findings result={after.result} collected={collected} />
        </li>
      )}
      <li className={styles.row} data-tone="person">
        <Flag />
        <p className={styles.sentence}>Follow-up</p>
        <p className={styles.message}>{goal}</p>
      </li>
    </>
  )
}

interface EventRowProps {
  entry: Exclude<TimelineEntry, StepEntry>
  next: TimelineEntry | undefined
  run: Run
}

function EventRow({ entry, next, run }: EventRowProps): ReactNode {
  const onlyWatches = useOnlyWatches()
  const isAlone = useIsAlone()
  const operator = onlyWatches ? 'Someone' : 'You'
  switch (entry.kind) {
    case 'takeover':
      return (
        <li className={styles.row} data-tone={entry.isRecorded ? 'recording' : 'person'}>
          {entry.isRecorded ? <CircleDot /> : <MousePointer2 />}
          <p className={styles.sentence}>
            {entry.endedAt === null
              ? `${operator} ${onlyWatches ? 'is' : 'are'} in control`
              : `${operator} drove for ${formatDuration(entry.endedAt - entry.at)}`}
          </p>
          <p className={styles.aside}>
            {entry.isRecorded
              ? 'What is done here is recorded. Passwords never are.'
              : 'Nothing of what happens on the page meanwhile is kept.'}
          </p>
          {entry.signedIn && isAlone && !onlyWatches && run.spec.login === null && (
            <p className={styles.aside}>You signed in for this run. To keep that, open it in the Wheelhouse window.</p>
          )}
        </li>
      )
    case 'message':
      return (
        <li className={styles.row} data-tone="person">
          <MessageSquare />
          <p className={styles.sentence}>
            {operator} told {readerOf(run.spec)}
          </p>
          <p className={styles.message}>{entry.text}</p>
        </li>
      )
    case 'follow_up':
      return <FollowUpRows entry={entry} run={run} />
    case 'resumed':
      return (
        <li className={styles.row} data-tone="plain">
          <Unplug />
          <p className={styles.sentence}>Resumed after an interruption</p>
          <p className={styles.aside}>{formatMoment(entry.at)}</p>
        </li>
      )
    case 'fix':
      return <FixRow fix={entry.fix} />
    case 'extract':
      return <ExtractRow {...entry} />
    case 'output':
      return <OutputRow value={entry.value} />
    case 'log':
      return <LogRow lines={entry.lines} />
    case 'flow':
      return <FlowRow event={entry.event} leadsIn={(next?.depth ?? 0) > (entry.depth ?? 0)} />
    case 'item':
      return <ItemRow {...entry} />
    case 'note':
      return (
        <li className={styles.row} data-tone="plain">
          <StickyNote />
          <p className={styles.report}>Noted: {entry.text}</p>
        </li>
      )
    case 'collected':
      return (
        <li className={styles.row} data-tone="plain">
          <Table />
          <span className={styles.report}>
            Collected {formatAmount(entry.added, 'row')}
            {entry.rows.length > entry.added && `, ${formatNumber(entry.rows.length)} in all`}
          </span>
          <span className={findings.tools}>
            <EnlargeButton name="rows" rows={entry.rows} />
          </span>
        </li>
      )
    case 'notice':
      return (
        <li className={styles.row} data-tone="plain">
          <Info />
          <p className={styles.aside}>
            <Explained>{entry.text}</Explained>
          </p>
        </li>
      )
  }
}

/** What comes after the last entry: what the run waits for, or how it ended. */
function Now({ run }: { run: Run }): ReactNode {
  const { state } = run
  const onlyWatches = useOnlyWatches()
  const { detail, ...headline } = headlineOf(run, onlyWatches)
  const doing = isReplay(run.spec) ? 'Looking at the page' : 'Deciding what to do next'
  const waitsFor = run.spec.kind === 'program' ? `Waiting for the next step from ${readerOf(run.spec)}` : undefined
  switch (state.phase) {
    case 'running':
      return (
        lastStep(run)?.outcome !== null && (
          <div className={styles.row} data-tone="agent">
            <Spinner />
            <p className={styles.aside}>{waitsFor ?? (run.entries.length === 0 ? 'Getting started' : doing)}</p>
          </div>
        )
      )
    case 'needs_approval':
      return onlyWatches && <Callout {...headline}>{`${detail}. ${state.reason}`}</Callout>
    case 'needs_person':
      return (
        (onlyWatches || !state.cause) && (
          <Callout {...headline} title={onlyWatches || asksInWords(state) ? headline.title : 'Needs you'}>
            {detail}
          </Callout>
        )
      )
    case 'resting':
    case 'finished':
      return <RunEnding run={run} ending={state} />
    default:
      return null
  }
}

function changesByStep(events: RunEvent[]): Map<number, Write[]> {
  const steps = new Map<number, Write[]>()
  for (const change of changesOf(events)) steps.set(change.step, [...(steps.get(change.step) ?? []), change])
  return steps
}

/** The rows of the entries from `from` up to `to`. Those that are deeper than `depth` go into lists of their own. */
function nested(
  entries: TimelineEntry[],
  from: number,
  to: number,
  depth: number,
  rowOf: (entry: TimelineEntry, index: number) => ReactNode,
): ReactNode[] {
  const rows: ReactNode[] = []
  for (let index = from; index < to;) {
    const start = index
    while (index < to && (entries[index]?.depth ?? 0) > depth) index++
    if (index > start)
      rows.push(
        <li key={`block ${start}`} className={styles.block}>
          <ol>{nested(entries, start, index, depth + 1, rowOf)}</ol>
        </li>,
      )
    const entry = index < to && entries[index]
    if (entry) rows.push(rowOf(entry, index++))
  }
  return rows
}

interface TimelineProps {
  run: Run
  chosenStep: number | null
  /** Absent while pictures may not cover the live view. */
  onChooseStep: ((step: number) => void) | undefined
}

export function Timeline({ run, chosenStep, onChooseStep }: TimelineProps): ReactNode {
  const scroller = useRef<HTMLElement>(null)
  const now = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  const lastTop = useRef(0)
  const { from, showEarlier, setReading } = useShownEntries(run.entries, chosenStep, scroller)
  const changes = useMemo(() => changesByStep(run.writeEvents), [run.writeEvents])

  const follow = useCallback(() => {
    // An ending that is taller than the timeline is read from its top.
    const top = now.current?.offsetTop ?? 0
    if (following.current && scroller.current && top > scroller.current.scrollTop) scroller.current.scrollTo({ top })
  }, [])

  useLayoutEffect(follow)

  // A card that appears beside the timeline takes room from it.
  useEffect(() => {
    const observer = new ResizeObserver(follow)
    if (scroller.current) observer.observe(scroller.current)
    return () => observer.disconnect()
  }, [follow])

  const rowOf = (entry: TimelineEntry, index: number): ReactNode =>
    entry.kind === 'step' ? (
      <StepRow
        key={index}
        step={entry}
        changes={changes.get(entry.step)}
        awaited={run.state.phase === 'needs_person' && !run.state.cause && entry === run.entries.at(-1)}
        chosen={entry.step === chosenStep}
        onChoose={onChooseStep}
      />
    ) : (
      <EventRow key={index} entry={entry} next={run.entries[index + 1]} run={run} />
    )

  return (
    <section
      ref={scroller}
      className={styles.timeline}
      aria-label="Steps"
      {...SCROLLS}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        // The end also moves away when the timeline shrinks, and only scrolling up means to leave it.
        if (scrollHeight - scrollTop - clientHeight < FOLLOW_WITHIN) following.current = true
        else if (scrollTop < lastTop.current) following.current = false
        lastTop.current = scrollTop
        setReading(!following.current)
      }}
    >
      {showEarlier && (
        <div className={styles.earlier}>
          <Button
            onClick={() => {
              // The scroll that led here may not have been heard yet.
              following.current = false
              showEarlier()
            }}
          >
            Show earlier steps
          </Button>
        </div>
      )}
      <ol>{nested(run.entries, from, run.entries.length, 0, rowOf)}</ol>
      <div ref={now} className={styles.now}>
        <Now run={run} />
      </div>
    </section>
  )
}
