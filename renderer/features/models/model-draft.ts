import type { z } from 'zod'
import { create } from 'zustand'
import { type AnyProvider, ModelChoice, type Price, USUAL_MODELS } from '#shared/model/settings'

/** The model form as typed. */
export interface ModelDraft {
  provider: AnyProvider
  name: string
  baseUrl: string
  price: Record<keyof Price, string>
}

interface ModelEdits {
  /** Null while the form shows the saved model. */
  edited: ModelDraft | null
  apiKey: string
}

export const NO_EDITS: ModelEdits = { edited: null, apiKey: '' }

export const NO_PRICE: ModelDraft['price'] = { input: '', output: '', cacheRead: '', cacheWrite: '' }

/** What has been typed and not saved outlives the screen, in memory alone. */
export const useModelEdits = create<ModelEdits>(() => NO_EDITS)

export function draftOf(provider: AnyProvider, saved: ModelChoice | null): ModelDraft {
  const model = saved?.provider === provider ? saved : null
  const typed = (part: keyof Price): string => String(model?.price?.[part] ?? '')
  return {
    provider,
    name: model?.name ?? USUAL_MODELS[provider] ?? '',
    baseUrl: model?.baseUrl ?? '',
    price: {
      input: typed('input'),
      output: typed('output'),
      cacheRead: typed('cacheRead'),
      cacheWrite: typed('cacheWrite'),
    },
  }
}

const ReachableModel = ModelChoice.refine((model) => model.provider !== 'openai-compatible' || model.baseUrl, {
  path: ['baseUrl'],
  error: 'Enter the address of the server',
})

export function parseDraft(draft: ModelDraft): z.ZodSafeParseResult<ModelChoice> {
  const { provider, name, baseUrl } = draft
  const prices = Object.entries(draft.price).flatMap(([part, typed]) => (typed ? [[part, Number(typed)] as const] : []))
  return ReachableModel.safeParse({
    provider,
    name,
    ...(baseUrl.trim() && { baseUrl }),
    ...(prices.length > 0 && { price: Object.fromEntries(prices) }),
  })
}
