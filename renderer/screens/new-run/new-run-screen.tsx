import { CircleDot, Compass, KeyRound, MousePointerClick, TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { refreshInfo, useEngine } from '#renderer/engine/connection.ts'
import { useDraft } from '#renderer/features/goal/draft.ts'
import { GoalForm } from '#renderer/features/goal/goal-form.tsx'
import styles from '#renderer/features/goal/goal-form.module.css'
import { RunOptions } from '#renderer/features/goal/run-options.tsx'
import { SignIn } from '#renderer/features/goal/sign-in.tsx'
import { startTour } from '#renderer/features/goal/tour.ts'
import { draftOf, useModelEdits } from '#renderer/features/models/model-draft.ts'
import { RecordDialog } from '#renderer/features/recording/record-button.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { writtenKeys } from '#renderer/ui/keys.ts'
import { Page, Section } from '#renderer/ui/layout/page.tsx'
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
    <Callout tone="plain" icon={KeyRound} title="This needs an AI model" action={action}>
      <small>
        No key from Anthropic, OpenAI or Google?{' '}
        <a href={settings} onClick={chooseEmbedded}>
          Use the embedded model
        </a>
        , which is free and runs on this computer.
      </small>
    </Callout>
  )
}

function ShowIt(): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const hasModel = useEngine((engine) => Boolean(engine.settings?.model))
  const url = useDraft((draft) => draft.url)
  const action = (
    <Button look={hasModel ? 'outline' : 'primary'} icon={CircleDot} onClick={() => setOpen(true)}>
      Record the chore…
    </Button>
  )
  return (
    <>
      <Callout
        tone="plain"
        icon={MousePointerClick}
        title="Do it once yourself, and Wheelhouse repeats it"
        action={action}
      >
        <small>What you click and type becomes a routine. This needs no model, and costs nothing.</small>
      </Callout>
      {isOpen && <RecordDialog startsAt={url} onClose={() => setOpen(false)} />}
    </>
  )
}

function TourOffer(): ReactNode {
  const [starting, start] = useTask()
  return (
    <p className={styles.tour}>
      New here? Try a whole chore on a practice site.
      <Button icon={Compass} busy={starting} onClick={() => start(startTour)}>
        Take the tour
      </Button>
    </p>
  )
}

export function NewRunScreen(): ReactNode {
  const browserProblem = useEngine((engine) => engine.info?.browserProblem)
  const hasModel = useEngine((engine) => Boolean(engine.settings?.model))
  const isRemote = useDraft((draft) => draft.fleet !== undefined)
  return (
    <Page title="What do you want done?" lead="Wheelhouse works in a real browser, and calls you when it needs you.">
      {browserProblem && <MissingBrowser problem={browserProblem} />}
      <Section title="Say what to do">
        <GoalForm />
        {!hasModel && !isRemote && <MissingModel />}
        <SignIn />
        <RunOptions />
      </Section>
      <Section title="Or show it">
        <ShowIt />
      </Section>
      <TourOffer />
      <p className={styles.keys}>
        <kbd>{keysOf('palette')}</kbd> finds any command, routine or run. <kbd>{keysOf('shortcuts')}</kbd> lists the
        shortcuts.
      </p>
    </Page>
  )
}
