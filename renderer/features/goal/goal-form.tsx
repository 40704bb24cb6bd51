import { CircleAlert, Globe, Play } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { call, useEngine } from '#renderer/engine/connection.ts'
import { loginAmong } from '#renderer/features/accounts/logins.ts'
import { launch } from '#renderer/features/accounts/vault/unlocking.ts'
import { RunDialog } from '#renderer/features/routines/run-dialog.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { parseOrigins } from '#renderer/ui/forms/origins.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { showRun } from '#renderer/ui/navigation.ts'
import { messageOf } from '#shared/errors'
import type { RoutineMatch, RoutineSummary } from '#shared/model/routines'
import { RunRequest } from '#shared/model/runs'
import { type SignInInGoal, signInIn } from '#shared/secrets/in-goals'
import { AttachButton, Attachments, useFileDrop } from './attachments.tsx'
import { EMPTY_DRAFT, readSchema, useDraft } from './draft.ts'
import { GoalBox } from './goal-box.tsx'
import styles from './goal-form.module.css'
import { PasswordOffer } from './password-offer.tsx'
import { RoutineOffers } from './routine-offers.tsx'

/** How long the browser stays open for a follow-up goal. */
const REST_MINUTES = 5

export function GoalForm(): ReactNode {
  const { browser, allowedSites, writtenSchema, login, ...draft } = useDraft()
  const model = useEngine((engine) => engine.settings?.model)
  const [problem, setProblem] = useState<string | null>(null)
  const [chosen, setChosen] = useState<RoutineMatch | null>(null)
  const [offer, setOffer] = useState<{ found: SignInInGoal; url: string } | null>(null)
  const fileDrop = useFileDrop()
  const [starting, start] = useTask((error) => setProblem(messageOf(error)))
  const goalBox = useRef<HTMLTextAreaElement>(null)
  const urlBox = useRef<HTMLInputElement>(null)
  const warmed = useRef(false)

  useEffect(() => goalBox.current?.focus(), [])

  function edit(change: { goal: string } | { url: string }): void {
    useDraft.setState(change)
    setProblem(null)
    // A browser that will not start is reported when the run needs it.
    if (!warmed.current) call('browser.warm', {}).catch(() => {})
    warmed.current = true
  }

  function chooseRoutine(routine: RoutineSummary): void {
    edit({ goal: '' })
    setChosen({ routine, values: {} })
  }

  /** `goal` is given once the offer to move its password has been answered. */
  function submit(goal?: string): void {
    const { data, error } = RunRequest.safeParse({
      ...draft,
      goal: goal ?? draft.goal,
      browser: { kind: draft.fleet ? 'hidden' : browser },
    })
    if (error) {
      const [issue] = error.issues
      const box = issue?.path[0] === 'url' ? urlBox : goalBox
      box.current?.focus()
      return setProblem(issue?.message ?? error.message)
    }
    const allowed = parseOrigins(allowedSites)
    if (allowed.problem) return setProblem(`Allowed sites: ${allowed.problem}`)
    const written = readSchema(writtenSchema)
    if (written.problem) return setProblem(`Format of the result: ${written.problem}`)
    if (!model && !draft.fleet)
      return setProblem('Choose a model in Settings first. What you typed will still be here.')
    setProblem(null)
    const found = goal === undefined && signInIn(data.goal)
    if (found) return setOffer({ found, url: data.url })
    useDraft.setState({ goal: data.goal })
    start(async () => {
      // Asked afresh, because Enter can come before the logins of the address that was just typed are on show.
      const logins = await call('logins.list', { url: data.url }).catch(() => [])
      const request = {
        ...data,
        allowOrigins: allowed.origins,
        resultSchema: written.schema,
        login: data.browser.kind === 'attached' ? null : (loginAmong(logins, login)?.name ?? null),
        asksBeforeLeaving: true,
        isFromWindow: true,
        atLimit: 'ask' as const,
        restMinutes: REST_MINUTES,
      }
      const started = await launch(request, () => call('runs.start', request))
      if (!started) return
      showRun(started)
      useDraft.setState(EMPTY_DRAFT)
    })
  }

  return (
    <>
      <form
        className={styles.form}
        {...fileDrop}
        onSubmit={(event) => {
          event.preventDefault()
          submit()
        }}
      >
        <GoalBox
          ref={goalBox}
          goal={draft.goal}
          onChange={(goal) => edit({ goal })}
          onSubmit={() => submit()}
          onChooseRoutine={chooseRoutine}
        />
        <Attachments />
        <RoutineOffers goal={draft.goal} url={draft.url} onChoose={setChosen} />
        <div className={styles.start}>
          <Globe />
          <input
            ref={urlBox}
            aria-label="Start address"
            inputMode="url"
            placeholder="Start address, such as billing.example.com"
            spellCheck={false}
            value={draft.url}
            onChange={(event) => edit({ url: event.target.value })}
          />
          <AttachButton />
          {model && !draft.fleet && (
            <span className={styles.model} title="The model, from Settings">
              {model.name}
            </span>
          )}
          <Button type="submit" look="primary" icon={Play} busy={starting}>
            Start run
          </Button>
        </div>
      </form>
      {chosen && <RunDialog routine={chosen.routine} given={chosen.values} onClose={() => setChosen(null)} />}
      {offer && <PasswordOffer {...offer} goal={draft.goal} onStart={submit} onClose={() => setOffer(null)} />}
      {problem && (
        <Callout tone="bad" icon={CircleAlert} title="The run has not started">
          {problem}
        </Callout>
      )}
    </>
  )
}
