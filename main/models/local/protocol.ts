/** What the engine and the model's process say to each other, as JSON. */

import { z } from 'zod'

export const Prompt = z.object({
  instructions: z.string(),
  /** Shown as earlier turns of the conversation. */
  examples: z.array(z.object({ question: z.string(), reply: z.string() })),
  question: z.string(),
  /** Constrains the reply, by a GBNF grammar or a JSON Schema. */
  form: z.union([z.object({ grammar: z.string() }), z.object({ schema: z.record(z.string(), z.unknown()) })]),
})
export type Prompt = z.infer<typeof Prompt>

export const InferenceRequest = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('answer'), id: z.int(), path: z.string(), mayUseGpu: z.boolean(), prompt: Prompt }),
  z.object({ kind: z.literal('abort'), id: z.int() }),
])
export type InferenceRequest = z.infer<typeof InferenceRequest>

export const InferenceResult = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('reply'),
    text: z.string(),
    isCutOff: z.boolean(),
    inputTokens: z.int(),
    cachedTokens: z.int(),
    outputTokens: z.int(),
  }),
  /** Nothing was computed. About this share of the question would fit. */
  z.object({ kind: z.literal('too_long'), share: z.number() }),
  z.object({ kind: z.literal('failure'), message: z.string() }),
])
export type InferenceResult = z.infer<typeof InferenceResult>

export const InferenceResponse = z.object({ id: z.int(), outcome: InferenceResult })
export type InferenceResponse = z.infer<typeof InferenceResponse>
