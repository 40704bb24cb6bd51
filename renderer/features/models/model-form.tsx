import { CircleAlert, CircleCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call, updateSettings } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { openVault, retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { useCancellableTask, useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import { fragmentOf } from '#shared/model/route'
import { AnyProvider, type ModelChoice, type ModelList, USUAL_MODELS } from '#shared/model/settings'
import { ApiKeyField } from './api-key-field.tsx'
import { LocalModelFields } from './local-model-fields.tsx'
import { draftOf, type ModelDraft, NO_EDITS, NO_PRICE, parseDraft, useModelEdits } from './model-draft.ts'
import styles from './model-form.module.css'
import { ModelNameField } from './model-name-field.tsx'
import { PriceFields } from './price-fields.tsx'
import { ServerModelsField } from './server-models-field.tsx'
import { useModelList } from './use-model-list.ts'

const PROVIDER_LABELS: Record<AnyProvider, string> = {
  anthropic: 'Anthropic',
  openai: 'OpenAI',
  google: 'Google',
  'openai-compatible': 'OpenAI-compatible server',
  local: 'Embedded model (no key)',
}

type SubmitResult = { kind: 'invalid' | 'tested' | 'saved' } | { kind: 'failed'; title: string; message: string }

function ResultCallout({ outcome }: { outcome: SubmitResult }): ReactNode {
  switch (outcome.kind) {
    case 'invalid':
      return null
    case 'failed':
      return (
        <Callout tone="bad" icon={CircleAlert} title={outcome.title}>
          {outcome.message}
        </Callout>
      )
    case 'tested':
      return (
        <Callout tone="good" icon={CircleCheck} title="The connection works">
          The model answered as the agent needs it to. Nothing is kept until you save.
        </Callout>
      )
    case 'saved':
      return (
        <Callout
          tone="good"
          icon={CircleCheck}
          title="Saved"
          action={<LinkButton href={fragmentOf({ screen: 'new-run' })}>Go to your goal</LinkButton>}
        >
          New runs use this model.
        </Callout>
      )
  }
}

export function ModelForm({ saved }: { saved: ModelChoice | null }): ReactNode {
  const { edited, apiKey } = useModelEdits()
  const draft = edited ?? draftOf(saved?.provider ?? 'anthropic', saved)
  const [outcome, setOutcome] = useState<SubmitResult | null>(null)
  const fail = (title: string) => (error: unknown) => setOutcome({ kind: 'failed', title, message: messageOf(error) })
  const listing = useModelList()
  const [testing, startTest, cancelTest] = useCancellableTask(fail('The connection does not work'))
  const [saving, startSave] = useTask(fail('The model was not saved'))

  const { data: model, error } = parseDraft(draft)
  const newKey = apiKey.trim() || undefined
  const errorOf = (field: keyof ModelChoice): string | undefined =>
    outcome?.kind === 'invalid' ? error?.issues.find(({ path }) => path[0] === field)?.message : undefined

  /** What a test says would no longer be about what the form shows. */
  function clearOutcome(): void {
    cancelTest()
    setOutcome(null)
  }

  function edit(changes: Partial<ModelDraft>): void {
    useModelEdits.setState({ edited: { ...draft, ...changes } })
    clearOutcome()
  }

  function chooseProvider(provider: AnyProvider, changes?: Partial<ModelDraft>): void {
    // One provider's key must never be sent to another.
    useModelEdits.setState({ edited: { ...draftOf(provider, saved), ...changes }, apiKey: '' })
    listing.forget()
    clearOutcome()
  }

  /** A name that was chosen, typed or saved stays. */
  function preselect({ suggested }: ModelList): void {
    const now = useModelEdits.getState().edited ?? draft
    const isOurs = !now.name || (now.name === USUAL_MODELS[now.provider] && now.name !== saved?.name)
    if (suggested && suggested !== now.name && isOurs) useModelEdits.setState({ edited: { ...now, name: suggested } })
  }

  function listModels(key: string): void {
    const { data: server } = parseDraft({ ...draft, name: 'any', price: NO_PRICE })
    if (!server) setOutcome({ kind: 'invalid' })
    else if (server.provider !== 'local')
      listing.ask({ provider: server.provider, baseUrl: server.baseUrl, apiKey: key.trim() || undefined }, preselect)
  }

  async function test(signal: AbortSignal): Promise<void> {
    setOutcome(model ? null : { kind: 'invalid' })
    if (!model) return
    await retryUnlocked('The saved API key is kept in it.', () =>
      call('settings.testModel', { model, apiKey: newKey }, signal),
    )
    setOutcome({ kind: 'tested' })
  }

  async function save(): Promise<void> {
    setOutcome(model ? null : { kind: 'invalid' })
    if (!model) return
    if (newKey && model.provider !== 'local') {
      if (!(await openVault('The API key will be kept in it.'))) return
      await call('settings.setApiKey', { provider: model.provider, apiKey: newKey })
      useModelEdits.setState({ apiKey: '' })
      refreshQueries()
    }
    await updateSettings({ model })
    useModelEdits.setState(NO_EDITS)
    setOutcome({ kind: 'saved' })
  }

  function discard(): void {
    useModelEdits.setState(NO_EDITS)
    listing.forget()
    clearOutcome()
  }

  const ownServer = draft.provider === 'openai-compatible'
  return (
    <form
      className={styles.form}
      noValidate
      onSubmit={(event) => {
        event.preventDefault()
        startSave(save)
      }}
    >
      <FieldGroup>
        <Field
          label="Provider"
          hint={
            draft.provider === 'local'
              ? 'Free and private, since it runs on this computer. It is small, and suits short, plain goals.'
              : 'It is sent your goal and what the agent sees.'
          }
        >
          {(control) => (
            <select
              {...control}
              value={draft.provider}
              onChange={(event) => chooseProvider(AnyProvider.parse(event.target.value))}
            >
              {AnyProvider.options.map((provider) => (
                <option key={provider} value={provider}>
                  {PROVIDER_LABELS[provider]}
                </option>
              ))}
            </select>
          )}
        </Field>
        {draft.provider === 'local' ? (
          <LocalModelFields name={draft.name} error={errorOf('name')} onChange={(name) => edit({ name })} />
        ) : (
          <>
            <Field
              label="Server address"
              hint={ownServer ? 'Where the server listens.' : 'Only if your company has a gateway for models.'}
              error={errorOf('baseUrl')}
            >
              {(control) => (
                <input
                  {...control}
                  value={draft.baseUrl}
                  placeholder={ownServer ? 'Such as http://localhost:11434/v1' : 'Optional'}
                  onChange={(event) => {
                    listing.forget()
                    edit({ baseUrl: event.target.value })
                  }}
                />
              )}
            </Field>
            <ApiKeyField
              key={`key of ${draft.provider}`}
              provider={draft.provider}
              value={apiKey}
              onChange={(typed, wasPasted) => {
                useModelEdits.setState({ apiKey: typed })
                clearOutcome()
                if (wasPasted && !ownServer) listModels(typed)
              }}
            />
            <ModelNameField
              key={`model of ${draft.provider}`}
              name={draft.name}
              hasUsual={!ownServer}
              listing={listing}
              error={errorOf('name')}
              onChange={(name) => edit({ name })}
              onList={() => listModels(apiKey)}
            />
            <ServerModelsField
              draft={draft}
              onChoose={(served) => chooseProvider('openai-compatible', { ...served, price: NO_PRICE })}
            />
            <PriceFields draft={draft} isInvalid={Boolean(errorOf('price'))} onChange={(price) => edit({ price })} />
          </>
        )}
        <div className={styles.buttons}>
          {(edited || apiKey) && (
            <>
              <p>Not saved yet</p>
              <Button look="quiet" onClick={discard}>
                Discard
              </Button>
            </>
          )}
          {testing && <Spinner />}
          <Button onClick={() => (testing ? cancelTest() : startTest(test))}>
            {testing ? 'Cancel test' : 'Test connection'}
          </Button>
          <Button type="submit" look="primary" busy={saving}>
            Save
          </Button>
        </div>
      </FieldGroup>
      <div aria-live="polite">{outcome && <ResultCallout outcome={outcome} />}</div>
    </form>
  )
}
