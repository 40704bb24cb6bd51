import { z } from 'zod'

// What a decider says beside its action is only shown. A flaw in it is no reason to ask again.

export const Reasoning = z.string().trim().catch('')

export const Progress = z.coerce
  .number()
  .catch(0)
  .transform((percent) => Math.min(100, Math.max(0, percent)))
