import { Compass, KeyRound, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { WINDOW_COMMANDS } from '#shared/commands/window'
import { fragmentOf } from '#shared/model/route'
import { refreshInfo, useEngine } from '../engine/connection.ts'
import { draftOf, useModelEdits } from '../settings/model-draft.ts'
import { Button, LinkButton } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import { writtenKeys } from '../ui/keys.ts'
import { Page } from '../ui/page.tsx'
import { useTask } from '../ui/use-task.ts'
import { useDraft } from './draft.ts'
import { GoalForm } from './goal-form.tsx'
import styles from './goal-form.module.css'
import { RunOptions } from './run-options.tsx'
import { SignIn } from './sign-in.tsx'
import { startTour } from './tour.ts'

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
      {problem}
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
