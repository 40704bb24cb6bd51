import { CircleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useOnlyWatches } from '#renderer/engine/connection.ts'
import { Offer } from '#renderer/features/accounts/offers/offer-card.tsx'
import { UnlessClosed } from '#renderer/features/recording/closed-recording.tsx'
import { RecordingPanel } from '#renderer/features/recording/recording-panel.tsx'
import { ShowingTools } from '#renderer/features/recording/tools/showing-tools.tsx'
import { HistoryActions } from '#renderer/features/run/actions/history-actions.tsx'
import { BrowserPane } from '#renderer/features/run/browser/browser-pane.tsx'
import { Downloads } from '#renderer/features/run/downloads.tsx'
import { MessageBox } from '#renderer/features/run/message-box.tsx'
import { KeepFixes } from '#renderer/features/run/questions/keep-fixes.tsx'
import { OtherBrowser } from '#renderer/features/run/questions/other-browser.tsx'
import { Question } from '#renderer/features/run/questions/question.tsx'
import { ShownSecrets } from '#renderer/features/run/shown-secrets.tsx'
import { endingOf, hasQuestion, isRecording } from '#renderer/features/run/state/headline.ts'
import { useRun } from '#renderer/features/run/state/use-run.ts'
import { Summary } from '#renderer/features/run/summary.tsx'
import { Timeline } from '#renderer/features/run/timeline/timeline.tsx'
import { LinkButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { ConnectionToast } from '#renderer/ui/feedback/toasts.tsx'
import { fragmentOf } from '#shared/model/route'
import styles from './run-screen.module.css'

interface RunScreenProps {
  runId: string
  /** Opened through the run's own address, which may do nothing beyond this run. */
  alone?: boolean
}

export function RunScreen({ runId, alone = false }: RunScreenProps): ReactNode {
  const { run, error } = useRun(runId)
  const onlyWatches = useOnlyWatches()
  const [chosenStep, setChosenStep] = useState<number | null>(null)
  const [wantsEnlarged, setWantsEnlarged] = useState(false)

  if (!run) {
    return (
      <main>
        {error && (
          <Empty icon={<CircleAlert />} title="This run cannot be opened">
            <p>
              <Explained>{error}</Explained>
            </p>
            {!alone && <LinkButton href={fragmentOf({ screen: 'new-run' })}>Start a new run</LinkButton>}
          </Empty>
        )}
      </main>
    )
  }

  const { phase } = run.state
  const ending = endingOf(run.state)
  const finished = ending !== null
  const isTeaching = run.state.phase === 'takeover' && run.state.isRecorded
  // Nobody should drive or approve while looking at an old picture, or without the reasons in sight.
  const needsPresent = !onlyWatches && (phase === 'takeover' || phase === 'needs_approval')
  const asking = !onlyWatches && hasQuestion(run.state)
  const enlarged = wantsEnlarged && !finished && !asking
  if (needsPresent && chosenStep !== null) setChosenStep(null)

  const screen = (
    <main className={styles.screen} data-enlarged={enlarged} data-asking={asking} data-ended={finished}>
      <BrowserPane
        key={run.resumes}
        runId={runId}
        run={run}
        alone={alone}
        chosenStep={chosenStep}
        onChooseStep={setChosenStep}
        enlarged={enlarged}
        onEnlarge={setWantsEnlarged}
      />
      <aside className={styles.panel} aria-label="About this run">
        {isRecording(run) && !onlyWatches ? (
          <>
            <RecordingPanel runId={runId} />
            {!alone && <Offer runId={runId} hidden={false} />}
          </>
        ) : (
          <>
            <Summary run={run} alone={alone} />
            {!alone && <Offer key={run.resumes} runId={runId} hidden={asking} />}
            <Timeline run={run} chosenStep={chosenStep} onChooseStep={needsPresent ? undefined : setChosenStep} />
            <Downloads runId={runId} downloads={run.downloads} />
            {finished && !alone && <ShownSecrets runId={runId} run={run} />}
            {!onlyWatches && <Question runId={runId} run={run} alone={alone} />}
            {!onlyWatches && <OtherBrowser runId={runId} run={run} alone={alone} />}
            {finished && !alone && <KeepFixes runId={runId} run={run} />}
            {isTeaching && !alone && !run.spec.fleet && <ShowingTools runId={runId} />}
            {!onlyWatches && <MessageBox runId={runId} run={run} alone={alone} />}
          </>
        )}
      </aside>
      {/* The engine of a command-line run leaves when the run ends, and that is no loss. */}
      {alone && !finished && <ConnectionToast />}
    </main>
  )
  if (!isRecording(run) || alone) return screen
  return (
    <UnlessClosed recordingId={runId} ending={ending} actions={<HistoryActions runId={runId} run={run} />}>
      {screen}
    </UnlessClosed>
  )
}
