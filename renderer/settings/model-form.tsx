import { CircleAlert, CircleCheck } from 'lucide-react'
import { type ChangeEvent, type ReactNode, useState } from 'react'
import { messageOf } from '#shared/errors'
import { fragmentOf } from '#shared/route'
import { type ModelChoice, Provider } from '#shared/settings'
import { call, updateSettings } from '../engine/connection.ts'
import { refreshQueries } from '../engine/use-query.ts'
import { Button, LinkButton } from '../ui/button.tsx'
import { Callout } from '../ui/callout.tsx'
import { Field, FieldGroup } from '../ui/field.tsx'
import { useTask } from '../ui/use-task.ts'
import { openVault, retryUnlocked } from '../vault/unlocking.ts'
import { ApiKeyField } from './api-key-field.tsx'
import { draftOf, type ModelDraft, NO_EDITS, parseDraft, useModelEdits } from './model-draft.ts'
import styles from './settings.module.css'

const PROVIDERS: Record<Provider, { label: string; example: string }> = {
  anthropic: { label: 'Anthropic', example: 'claude-sonnet-4-5' },
  openai: { label: 'OpenAI', example: 'gpt-5' },
  google: { label: 'Google', example: 'gemini-2.5-pro' },
  'openai-compatible': { label: 'OpenAI-compatible server', example: 'qwen3' },
}

type Outcome = { kind: 'invalid' | 'tested' | 'saved' } | { kind: 'failed'; title: string; message: string }

function OutcomeCallout({ outcome }: { outcome: Outcome }): ReactNode {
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
  const [outcome, setOutcome] = useState<Outcome | null>(null)
  const fail = (title: string) => (error: unknown) => setOutcome({ kind: 'failed', title, message: messageOf(error) })
  const [testing, startTest] = useTask(fail('The connection does not work'))
  const [saving, startSave] = useTask(fail('The model was not saved'))

  const { data: model, error } = parseDraft(draft)
  const newKey = apiKey.trim() || undefined
  const errorOf = (field: keyof ModelChoice): string | undefined =>
    outcome?.kind === 'invalid' ? error?.issues.find(({ path }) => path[0] === field)?.message : undefined

  function bind(field: keyof ModelDraft): { value: string; onChange(event: ChangeEvent<HTMLInputElement>): void } {
    return {
      value: draft[field],
      onChange(event) {
        useModelEdits.setState({ edited: { ...draft, [field]: event.target.value } })
        setOutcome(null)
      },
    }
  }

  function chooseProvider(provider: Provider): void {
    // One provider's key must never be sent to another.
    useModelEdits.setState({ edited: draftOf(provider, saved), apiKey: '' })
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
    if (newKey) {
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
        <Field label="Provider" hint="It is sent your goal and what the agent sees.">
          {(control) => (
            <select
              {...control}
              value={draft.provider}
              onChange={(event) => chooseProvider(Provider.parse(event.target.value))}
            >
              {Provider.options.map((provider) => (
                <option key={provider} value={provider}>
                  {PROVIDERS[provider].label}
                </option>
              ))}
            </select>
          )}
        </Field>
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
        <Field
          label="Price"
          hint="Optional. US dollars for a million tokens."
          error={errorOf('price') && 'Enter both prices, or neither'}
        >
          {({ 'aria-labelledby': _label, id, ...control }) => (
            <>
              <input
                {...control}
                {...bind('inputPrice')}
                id={id}
                type="number"
                min={0}
                step="any"
                aria-label="Input price"
                placeholder="Input"
              />
              <input
                {...control}
                {...bind('outputPrice')}
                type="number"
                min={0}
                step="any"
                aria-label="Output price"
                placeholder="Output"
              />
            </>
          )}
        </Field>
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
      <div aria-live="polite">{outcome && <OutcomeCallout outcome={outcome} />}</div>
    </form>
  )
}
