import { Maximize2, Minimize2 } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/shallow'
import { call, useOnlyWatches } from '#renderer/engine/connection.ts'
import { useFollow } from '#renderer/engine/use-stream.ts'
import { AddressBar } from '#renderer/features/live-view/address-bar.tsx'
import { useFrames } from '#renderer/features/live-view/frames.tsx'
import { usePageInput } from '#renderer/features/live-view/input/use-page-input.ts'
import { LastDownload } from '#renderer/features/live-view/last-download.tsx'
import { LiveView, type Target } from '#renderer/features/live-view/live-view.tsx'
import { TabStrip } from '#renderer/features/live-view/tab-strip.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Empty } from '#renderer/ui/feedback/empty.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { statusOf } from '#shared/model/runs'
import type { ViewState } from '#shared/model/view'
import { lastStep, type Run } from '../state/fold.ts'
import { endingOf, hasQuestion, headlineOf } from '../state/headline.ts'
import styles from './browser-pane.module.css'
import { ControlBar } from './control-bar.tsx'
import { PictureBar, StepPicture } from './step-picture.tsx'

interface BrowserPaneProps {
  runId: string
  run: Run
  alone: boolean
  chosenStep: number | null
  onChooseStep: (step: number | null) => void
  enlarged: boolean
  onEnlarge: (enlarged: boolean) => void
}

function targetOf(run: Run, url: string | undefined): Target | null {
  const { state } = run
  if (state.phase === 'needs_approval') return state.box && { step: state.step, box: state.box, fading: false }
  const step = lastStep(run)
  // On another page, the outline would be around something else.
  if (state.phase !== 'running' || !step?.box || step.url !== url) return null
  return { step: step.step, box: step.box, fading: step.outcome !== null }
}

/** The middle of the run screen: the page as it is or as it was, and the controls. */
function whyNoPage({ state, spec: { fleet, browser } }: Run): string {
  if (state.phase === 'queued')
    return state.reason
      ? 'Waiting for the browser profile'
      : `Waiting for ${fleet ? 'a free worker' : 'another run to end'}`
  return browser.kind === 'attached' && browser.cdpUrl === undefined
    ? 'Choose Allow in your browser'
    : 'Opening the browser'
}

export function BrowserPane(props: BrowserPaneProps): ReactNode {
  const { runId, run, alone, chosenStep, onChooseStep, enlarged, onEnlarge } = props
  const { phase } = run.state
  const live = endingOf(run.state) === null
  const onlyWatches = useOnlyWatches()
  const [view, setView] = useState<ViewState | null>(null)
  useFollow('view.state', live ? { runId } : null, setView)
  const frames = useFrames(runId, live)
  const size = useStore(
    frames,
    useShallow((frame) => frame && { width: frame.width, height: frame.height }),
  )
  const pageInput = usePageInput(runId, phase === 'takeover' && !onlyWatches)
  const [, startReopening] = useTask()
  const addressBox = useRef<HTMLInputElement>(null)
  const controlBar = useRef<HTMLElement>(null)
  const keyboard = useRef<HTMLTextAreaElement>(null)

  const isDriven = pageInput !== null
  // The page's keyboard and Hand back go when the takeover does, and would take the focus with them.
  useEffect(() => {
    const bar = controlBar.current
    return () => {
      if (isDriven && document.activeElement === document.body) bar?.focus()
    }
  }, [isDriven])

  const focusPage = (): void => keyboard.current?.focus()
  const focusAddress = (): void => addressBox.current?.focus()
  // Never a button, on which a key that was meant for the page would land.
  const focusControls = (): void => (controlBar.current?.querySelector('input') ?? controlBar.current)?.focus()
  const tabs = view?.tabs ?? []
  const url = tabs.find((tab) => tab.current)?.url
  const mayReopen =
    statusOf(run.state) === 'waiting' && !view?.realWindow && !run.spec.fleet && run.spec.browser.kind !== 'attached'
  const reopen = (): void => startReopening(() => call('runs.useRealWindow', { runId }))
  const controls = <ControlBar ref={controlBar} runId={runId} run={run} alone={alone} mayReopen={mayReopen} />

  if (!live || chosenStep !== null) {
    return (
      <section className={styles.pane} aria-label="Browser">
        <header className={styles.bar}>
          <PictureBar run={run} chosenStep={chosenStep} onChooseStep={onChooseStep} />
          {live && <Button onClick={() => onChooseStep(null)}>Back to now</Button>}
        </header>
        <div className={styles.stage} data-tone="plain">
          <StepPicture runId={runId} run={run} chosenStep={chosenStep} lastFrame={frames.getState()?.base64} />
        </div>
        {controls}
      </section>
    )
  }

  return (
    <section className={styles.pane} aria-label="Browser">
      <header>
        <TabStrip tabs={tabs} pageInput={pageInput} onDone={focusPage} onFocusAddress={focusAddress}>
          {isDriven && <LastDownload runId={runId} downloads={view?.downloads} />}
        </TabStrip>
        <div className={styles.bar}>
          <AddressBar
            ref={addressBox}
            url={url ?? run.spec.url}
            loading={view?.loading ?? false}
            pageInput={pageInput}
            onDone={focusPage}
          />
          <IconButton
            label={enlarged ? 'Show the side panels' : 'Enlarge the page'}
            command="enlarge"
            icon={enlarged ? Minimize2 : Maximize2}
            disabled={!onlyWatches && hasQuestion(run.state)}
            onClick={() => {
              onEnlarge(!enlarged)
              focusPage()
            }}
          />
        </div>
      </header>
      <div className={styles.stage} data-tone={headlineOf(run).tone}>
        {size && !(run.spec.fleet && phase === 'queued') ? (
          <LiveView
            frames={frames}
            size={size}
            view={view}
            target={targetOf(run, url)}
            pageInput={pageInput}
            keyboard={keyboard}
            onFocusAddress={focusAddress}
            onLeave={focusControls}
            onUseRealWindow={mayReopen ? reopen : undefined}
          />
        ) : (
          <Empty icon={<Spinner />} title={whyNoPage(run)} />
        )}
      </div>
      {controls}
    </section>
  )
}
