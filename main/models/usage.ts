import type { LanguageModelUsage } from 'ai'
import type { Usage } from '#shared/runs'
import type { ModelChoice } from '#shared/settings'

/** Cached tokens are priced as any others, since the settings hold one price for input. */
export function usageOf(reported: LanguageModelUsage, price: ModelChoice['price']): Usage {
  const inputTokens = Math.round(reported.inputTokens ?? 0)
  const outputTokens = Math.round(reported.outputTokens ?? 0)
  return {
    modelCalls: 1,
    inputTokens,
    cachedTokens: Math.round(reported.inputTokenDetails.cacheReadTokens ?? 0),
    outputTokens,
    costUsd: price ? (inputTokens * price.input + outputTokens * price.output) / 1_000_000 : null,
  }
}
