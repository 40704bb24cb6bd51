import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import type { ModelServer } from '#shared/model/settings'
import type { ModelDraft } from './model-draft.ts'

type ServedModel = Pick<ModelDraft, 'name' | 'baseUrl'>

function problemOf(servers: ModelServer[]): string | undefined {
  const [first] = servers
  if (servers.some(({ models }) => models.length > 0)) return undefined
  return first
    ? `${first.label} is running, and has no model yet. Download one there.`
    : 'Neither Ollama nor LM Studio answers. Start its server, or enter its address.'
}

/** It looks only when asked, since another program may be listening on those ports. */
export function ServerModelsField(props: { draft: ModelDraft; onChoose: (model: ServedModel) => void }): ReactNode {
  const { draft, onChoose } = props
  const [found, setFound] = useState<{ servers: ModelServer[]; problem?: string }>({ servers: [] })
  const [busy, start] = useTask()
  const models = found.servers.flatMap(({ models: names, ...server }) => names.map((name) => ({ ...server, name })))

  async function look(): Promise<void> {
    const servers = await call('settings.findModels', {})
    setFound({ servers, problem: problemOf(servers) })
    const first = servers.find(({ models: [name] }) => name)
    if (first?.models[0] && draft.provider === 'openai-compatible' && !draft.name && !draft.baseUrl)
      onChoose({ name: first.models[0], baseUrl: first.baseUrl })
  }

  function choose(index: number): void {
    const model = models[index]
    if (model) onChoose({ name: model.name, baseUrl: model.baseUrl })
  }

  return (
    <Field
      label="Your own server"
      hint={
        models.length > 0
          ? 'Give the model a context of 16,000 tokens or more in its server.'
          : 'Looks for Ollama and LM Studio on this computer.'
      }
      error={found.problem}
    >
      {(control) => (
        <>
          {models.length > 0 && (
            <select
              {...control}
              value={models.findIndex((model) => model.name === draft.name && model.baseUrl === draft.baseUrl)}
              onChange={(event) => choose(Number(event.target.value))}
            >
              <option value={-1} disabled>
                Choose a model
              </option>
              {models.map(({ name, label }, index) => (
                <option key={`${label} ${name}`} value={index}>
                  {name} ({label})
                </option>
              ))}
            </select>
          )}
          <Button busy={busy} onClick={() => start(look)}>
            Find models
          </Button>
        </>
      )}
    </Field>
  )
}
