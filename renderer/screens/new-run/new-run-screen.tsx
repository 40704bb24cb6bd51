import { Compass, KeyRound, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { refreshInfo, useEngine } from '#renderer/engine/connection.ts'
import { useDraft } from '#renderer/features/goal/draft.ts'
import { GoalForm } from '#renderer/features/goal/goal-form.tsx'
import styles from '#renderer/features/goal/goal-form.module.css'
import { RunOptions } from '#renderer/features/goal/run-options.tsx'
import { SignIn } from '#renderer/features/goal/sign-in.tsx'
import { startTour } from '#renderer/features/goal/tour.ts'
import { draftOf, useModelEdits } from '#renderer/features/models/model-draft.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { writtenKeys } from '#renderer/ui/keys.ts'
import { Page } from '#renderer/ui/layout/page.tsx'
import { WINDOW_COMMANDS } from '#shared/commands/window'
import { fragmentOf } from '#shared/model/route'

const keysOf = (id: 'palette' | 'shortcuts'): string => writtenKeys(WINDOW_COMMANDS[id].keys ?? '')

function MissingBrowser({ problem }: { problem: string }): ReactNode {
  const [checking, check] = useTask()
  const action = (
    <Button busy={checking} onClick={() => check(refreshInfo)}>
      Check again
    </Button>
  )
  return (
    <Callout tone="waiting" icon={TriangleAlert} title="Wheelhouse needs a browser" action={action}>
      <Explained>{problem}</Explained>
    </Callout>
  )
}

function MissingModel(): ReactNode {
  const settings = fragmentOf({ screen: 'settings' })
  const chooseEmbedded = (): void => useModelEdits.setState({ edited: draftOf('local', null), apiKey: '' })
  const action = <LinkButton href={settings}>Choose a model</LinkButton>
  return (
    <Callout tone="waiting" icon={KeyRound} title="Your own goals need a model" action={action}>
      <small>
        Use Anthropic, OpenAI, Google or a server of your own. No key?{' '}
        <a href={settings} onClick={chooseEmbedded}>
          Use the embedded model
        </a>
        , which runs on this computer.
      </small>
    </Callout>
  )
}

function TourOffer(): ReactNode {
  const [starting, start] = useTask()
  const action = (
    <Button busy={starting} onClick={() => start(startTour)}>
      Take the tour
    </Button>
  )
  return (
    <Callout tone="plain" icon={Compass} title="See how it works in a minute" action={action}>
      <small>A scripted guide takes you through a takeover on a practice site. It needs no key.</small>
    </Callout>
  )
}

export function NewRunScreen(): ReactNode {
  const browserProblem = useEngine((engine) => engine.info?.browserProblem)
  const hasModel = useEngine((engine) => Boolean(engine.settings?.model))
  const isRemote = useDraft((draft) => draft.fleet !== undefined)
  return (
    <Page
      title="What should the agent do?"
      lead="It works in a real browser while you watch, and calls you when it needs you."
    >
      <GoalForm />
      {browserProblem && <MissingBrowser problem={browserProblem} />}
      {!hasModel && !isRemote && <MissingModel />}
      {/* Until there is a model the tour is all that can be done, so it must be in sight in a low window. */}
      {!hasModel && <TourOffer />}
      <SignIn />
      <RunOptions />
      {hasModel && <TourOffer />}
      <p className={styles.keys}>
        <kbd>{keysOf('palette')}</kbd> finds any command, routine or run. <kbd>{keysOf('shortcuts')}</kbd> lists the
        shortcuts.
      </p>
    </Page>
  )
}
