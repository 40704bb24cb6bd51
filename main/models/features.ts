/**
 * The optional features of a request. No API lists which of them a model supports, so that is learnt from its refusals.
 */

import type { ModelChoice } from '#shared/model/settings'

export type Feature = 'image' | 'forcedCall' | 'outputLimit' | 'cacheBreakpoint'

/** How servers word their refusal of each feature. */
const OBJECTIONS: [Feature, RegExp][] = [
  ['image', /^(?=.*(image|vision|multi-?modal))(?=.*(support|unknown variant|not a multi|missing data))/is],
  // Models that think refuse to be forced. Gemini compiles a forced call's schema, and may find it too large,
  // which it often says with no more than "invalid argument".
  ['forcedCall', /tool.choice|too (many states|much branching)|^Request contains an invalid argument/i],
  ['outputLimit', /max.?(output.?|completion.?)?tokens/i],
  ['cacheBreakpoint', /prompt_cache_/],
]

export function featureRefused(message: string, used: Feature[]): Feature | undefined {
  return OBJECTIONS.find(([feature, wording]) => used.includes(feature) && wording.test(message))?.[0]
}

export function featuresOf({ provider, name }: ModelChoice): Set<Feature> {
  const features = new Set<Feature>(['image', 'forcedCall'])
  // A server with a small context refuses a limit that does not fit into it.
  if (provider !== 'openai-compatible') features.add('outputLimit')
  // From GPT-5.6 on, writing to the cache costs extra, and a page is never read from it again.
  if (provider === 'openai' && /^gpt-(5\.([6-9]|\d\d)|[6-9])/.test(name)) features.add('cacheBreakpoint')
  return features
}
