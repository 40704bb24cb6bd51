import { AppWindow, CircleDot, Eye, Hand, Pause, Play, Square, Undo2 } from 'lucide-react'
import { type MouseEvent, type ReactNode, type Ref } from 'react'
import { call, useOnlyWatches } from '#renderer/engine/connection.ts'
import { FinishButton } from '#renderer/features/recording/finish-buttons.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { useTyped } from '#renderer/ui/hooks/use-typed.ts'
import { HistoryActions } from '../actions/history-actions.tsx'
import type { Run } from '../state/fold.ts'
import { asksInWords, endingOf, hasReader, isRecording, readerOf, headlineOf } from '../state/headline.ts'
import styles from './control-bar.module.css'

interface ControlBarProps {
  runId: string
  run: Run
  alone: boolean
  /** Whether the page can move to a real window. */
  mayReopen: boolean
}

/** A button gives its place to its opposite, which must not take the second half of a double click. */
function ignoreRepeat(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest('button') : null
  // The events of the bar's dialogs come by here too.
  if (event.detail <= 1 || !event.currentTarget.contains(button)) return
  event.preventDefault()
  event.stopPropagation()
}

function HandBack({ runId, run }: Pick<ControlBarProps, 'runId' | 'run'>): ReactNode {
  const { text: note, setText: setNote, dropSent } = useTyped(`hand-back ${runId}`)
  const [busy, start] = useTask()
  return (
    <form
      className={styles.handBack}
      onSubmit={(event) => {
        event.preventDefault()
        start(() => call('runs.handBack', { runId, note: note.trim() || undefined }).then(dropSent))
      }}
    >
      <Button type="submit" command="handBack" look="person" icon={Undo2} busy={busy}>
        Hand back
      </Button>
      {hasReader(run) && (
        <input
          aria-label={`Note for ${readerOf(run.spec)}`}
          placeholder={`Note for ${readerOf(run.spec)} (optional)`}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
      )}
    </form>
  )
}

function TakeControl({ runId, run: { state, spec } }: Pick<ControlBarProps, 'runId' | 'run'>): ReactNode {
  const take = (teach: boolean) => () => attempt(call('runs.takeControl', { runId, teach }))
  return (
    <>
      <Button
        look={state.phase === 'needs_person' && !state.cause && !asksInWords(state) ? 'primary' : 'outline'}
        icon={Hand}
        command="takeControl"
        onClick={take(false)}
      >
        Take control
      </Button>
      {spec.decider.kind !== 'tour' && !spec.fleet && spec.kind !== 'recording' && (
        <Button
          look="quiet"
          icon={CircleDot}
          command="teach"
          title="Take control, and record what you do for a routine"
          onClick={take(true)}
        >
          Teach
        </Button>
      )}
    </>
  )
}

function FinishByHand({ runId }: { runId: string }): ReactNode {
  return (
    <Button
      icon={Hand}
      command="takeControl"
      title="Its browser is still open. When you hand back, the agent goes on from there."
      onClick={() => attempt(call('runs.takeControl', { runId }))}
    >
      Take control
    </Button>
  )
}

function RealWindow({ runId }: { runId: string }): ReactNode {
  const [busy, start] = useTask()
  return (
    <span className={styles.collapsing}>
      <Button
        look="quiet"
        icon={AppWindow}
        command="realWindow"
        busy={busy}
        aria-label="Use a real window"
        title="Use a real window: for passkeys, and sites that refuse a hidden browser"
        onClick={() => start(() => call('runs.useRealWindow', { runId }))}
      >
        Use a real window
      </Button>
    </span>
  )
}

/** Take control and Stop keep their places in every phase, so that a click meant for them never lands on another button. */
function LiveActions({ runId, run, mayReopen }: ControlBarProps): ReactNode {
  const { state, spec } = run
  const send = (name: 'runs.pause' | 'runs.resume' | 'runs.stop') => () => attempt(call(name, { runId }))
  return (
    <>
      {isRecording(run) && <FinishButton runId={runId} />}
      {!isRecording(run) &&
        !(state.phase === 'queued' && (spec.fleet || state.reason)) &&
        (state.phase === 'takeover' ? <HandBack runId={runId} run={run} /> : <TakeControl runId={runId} run={run} />)}
      <div className={styles.end}>
        {mayReopen && <RealWindow runId={runId} />}
        {state.phase === 'running' && !isRecording(run) && (
          <Button command="pause" icon={Pause} onClick={send('runs.pause')}>
            Pause
          </Button>
        )}
        {state.phase === 'paused' && (
          <Button command="pause" look="primary" icon={Play} onClick={send('runs.resume')}>
            Resume
          </Button>
        )}
        <Button command="stop" icon={Square} onClick={send('runs.stop')}>
          Stop
        </Button>
      </div>
    </>
  )
}

export function ControlBar({ ref, ...props }: ControlBarProps & { ref: Ref<HTMLElement> }): ReactNode {
  const { runId, run, alone } = props
  const onlyWatches = useOnlyWatches()
  const { tone, icon: Icon, title, detail } = headlineOf(run, onlyWatches)
  return (
    <footer ref={ref} tabIndex={-1} data-pane className={styles.bar} data-tone={tone}>
      {/* A change of driver also moves the focus, and a screen reader would drop a polite announcement for that. */}
      <output className={styles.headline} aria-live="assertive" aria-atomic>
        <span className={styles.badge}>
          <Icon />
        </span>
        <strong>{title}</strong>
        <span className={styles.detail} title={detail}>
          {detail}
        </span>
      </output>
      <div className={styles.actions} onMouseDownCapture={ignoreRepeat} onClickCapture={ignoreRepeat}>
        {endingOf(run.state) ? (
          !alone && (
            <div className={styles.history}>
              {run.state.phase === 'resting' && run.state.status === 'failed' && <FinishByHand runId={runId} />}
              <HistoryActions runId={runId} run={run} />
            </div>
          )
        ) : onlyWatches ? (
          <p className={styles.watching}>
            <Eye />
            This view only watches. Answer in the Wheelhouse window.
          </p>
        ) : (
          <LiveActions {...props} />
        )}
      </div>
    </footer>
  )
}
