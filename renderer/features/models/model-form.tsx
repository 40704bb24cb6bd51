import { CircleAlert, CircleCheck } from 'lucide-react'
import { type ChangeEvent, type ReactNode, useState } from 'react'
import { call, updateSettings } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { openVault, retryUnlocked } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { messageOf } from '#shared/errors'
import { fragmentOf } from '#shared/model/route'
import { AnyProvider, type ModelChoice } from '#shared/model/settings'
import { ApiKeyField } from './api-key-field.tsx'
import { LocalModelFields } from './local-model-fields.tsx'
import { draftOf, type ModelDraft, NO_EDITS, NO_PRICE, parseDraft, useModelEdits } from './model-draft.ts'
import styles from './model-form.module.css'
import { PriceFields } from './price-fields.tsx'
import { ServerModelsField } from './server-models-field.tsx'

const PROVIDERS: Record<AnyProvider, { label: string; example: string }> = {
  anthropic: { label: 'Anthropic', example: 'claude-sonnet-5-5' },
  openai: { label: 'OpenAI', example: 'gpt-6-sol' },
  google: { label: 'Google', example: 'gemini-3.8-flash' },
  'openai-compatible': { label: 'OpenAI-compatible server', example: 'qwen3' },
  local: { label: 'Embedded model (no key)', example: 'default' },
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
  const [testing, startTest] = useTask(fail('The connection does not work'))
  const [saving, startSave] = useTask(fail('The model was not saved'))

  const { data: model, error } = parseDraft(draft)
  const newKey = apiKey.trim() || undefined
  const errorOf = (field: keyof ModelChoice): string | undefined =>
    outcome?.kind === 'invalid' ? error?.issues.find(({ path }) => path[0] === field)?.message : undefined

  function edit(changes: Partial<ModelDraft>): void {
    useModelEdits.setState({ edited: { ...draft, ...changes } })
    setOutcome(null)
  }

  function bind(field: 'name' | 'baseUrl'): { value: string; onChange(event: ChangeEvent<HTMLInputElement>): void } {
    return { value: draft[field], onChange: (event) => edit({ [field]: event.target.value }) }
  }

  function chooseProvider(provider: AnyProvider, changes?: Partial<ModelDraft>): void {
    // One provider's key must never be sent to another.
    useModelEdits.setState({ edited: { ...draftOf(provider, saved), ...changes }, apiKey: '' })
    setOutcome(null)
  }

  async function test(): Promise<void> {
    setOutcome(model ? null : { kind: 'invalid' })
    if (!model) return
    await retryUnlocked('The saved API key is kept in it.', () => call('settings.testModel', { model, apiKey: newKey }))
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
    setOutcome(null)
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
                  {PROVIDERS[provider].label}
                </option>
              ))}
            </select>
          )}
        </Field>
        {draft.provider === 'local' ? (
          <LocalModelFields name={draft.name} error={errorOf('name')} onChange={(name) => edit({ name })} />
        ) : (
          <>
            <Field label="Model name" hint="Exactly as the provider spells it." error={errorOf('name')}>
              {(control) => (
                <input {...control} {...bind('name')} placeholder={`Such as ${PROVIDERS[draft.provider].example}`} />
              )}
            </Field>
            <ApiKeyField
              key={draft.provider}
              provider={draft.provider}
              value={apiKey}
              onChange={(typed) => useModelEdits.setState({ apiKey: typed })}
            />
            <Field
              label="Base URL"
              hint={ownServer ? 'Where the server listens.' : 'Only if you go through a proxy or gateway.'}
              error={errorOf('baseUrl')}
            >
              {(control) => (
                <input
                  {...control}
                  {...bind('baseUrl')}
                  placeholder={ownServer ? 'Such as http://localhost:11434/v1' : 'Optional'}
                />
              )}
            </Field>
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
          <Button busy={testing} onClick={() => startTest(test)}>
            Test connection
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
