import type { LanguageModelUsage } from 'ai'
import { listedPrice } from '#shared/model/prices'
import type { Usage } from '#shared/model/runs'
import type { ModelChoice } from '#shared/model/settings'

/** The price in Settings also holds for a run that names the same model for itself. */
export function withSavedPrice<Choice extends ModelChoice>(choice: Choice, saved: ModelChoice | null): Choice {
  const isSame = saved?.provider === choice.provider && saved.name === choice.name && saved.baseUrl === choice.baseUrl
  return isSame ? { ...choice, price: choice.price ?? saved.price } : choice
}

/** The SDK counts what was read from a cache or written to it within the input, and thinking within the output. */
export function usageOf(reported: LanguageModelUsage, choice: ModelChoice): Usage {
  const inputTokens = Math.round(reported.inputTokens ?? 0)
  const outputTokens = Math.round(reported.outputTokens ?? 0)
  const cachedTokens = Math.round(reported.inputTokenDetails.cacheReadTokens ?? 0)
  const writtenTokens = reported.inputTokenDetails.cacheWriteTokens ?? 0
  const tokens = { modelCalls: 1, inputTokens, cachedTokens, outputTokens }
  const price = choice.price ?? listedPrice(choice, inputTokens)
  if (!price || reported.inputTokens === undefined) return { ...tokens, costUsd: null }

  const { input, output, cacheRead = input, cacheWrite = input } = price
  const plainTokens = Math.max(0, inputTokens - cachedTokens - writtenTokens)
  const millionths = plainTokens * input + cachedTokens * cacheRead + writtenTokens * cacheWrite + outputTokens * output
  return { ...tokens, costUsd: millionths / 1_000_000 }
}
