import list from './price-list.json' with { type: 'json' }
import type { ModelChoice, Price } from './settings.ts'

/** A rate may hold only for a request of more than `above` input tokens, or only `from` a day. */
type Rate = Price & { above?: number; from?: string }

const RATES: Record<string, Record<string, Rate[]>> = list.providers

export const PRICE_LIST_DATE: string = list.date

/** Only an exact name counts: a model of a similar name may cost many times as much. */
export function listedPrice(
  { provider, name }: Pick<ModelChoice, 'provider' | 'name'>,
  inputTokens = 0,
  now = new Date(),
): Price | undefined {
  const models = RATES[provider] ?? {}
  if (!Object.hasOwn(models, name)) return undefined
  return models[name]?.findLast(({ above = -1, from }) => inputTokens > above && (!from || now >= new Date(from)))
}
