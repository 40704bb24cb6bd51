import type { z } from 'zod'
import { create } from 'zustand'
import { ModelChoice, type Provider } from '#shared/settings'

/** The model form as typed. */
export interface ModelDraft {
  provider: Provider
  name: string
  baseUrl: string
  inputPrice: string
  outputPrice: string
}

interface ModelEdits {
  /** Null while the form shows the saved model. */
  edited: ModelDraft | null
  apiKey: string
}

export const NO_EDITS: ModelEdits = { edited: null, apiKey: '' }

/** What has been typed and not saved outlives the screen, in memory alone. */
export const useModelEdits = create<ModelEdits>(() => NO_EDITS)

export function draftOf(provider: Provider, saved: ModelChoice | null): ModelDraft {
  const model = saved?.provider === provider ? saved : null
  return {
    provider,
    name: model?.name ?? '',
    baseUrl: model?.baseUrl ?? '',
    inputPrice: String(model?.price?.input ?? ''),
    outputPrice: String(model?.price?.output ?? ''),
  }
}

const ReachableModel = ModelChoice.refine((model) => model.provider !== 'openai-compatible' || model.baseUrl, {
  path: ['baseUrl'],
  error: 'Enter the address of the server',
})

export function parseDraft(draft: ModelDraft): z.ZodSafeParseResult<ModelChoice> {
  const { provider, name, baseUrl, inputPrice, outputPrice } = draft
  const price = { input: Number.parseFloat(inputPrice), output: Number.parseFloat(outputPrice) }
  return ReachableModel.safeParse({
    provider,
    name,
    ...(baseUrl.trim() && { baseUrl }),
    ...((inputPrice || outputPrice) && { price }),
  })
}
