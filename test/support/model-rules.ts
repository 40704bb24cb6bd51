/** What each provider's API refuses. main/models/README.md names the source of each rule. */

import { z } from 'zod'
import { explainIssues } from '#shared/errors'

export interface Traits {
  name?: string
  takesNoImages?: boolean
  /** As models that always think do. */
  refusesForcedCalls?: boolean
  mostOutputTokens?: number
}

const ToolName = z.string().regex(/^[\w-]{1,64}$/)
const Parameters = z.looseObject({
  type: z.literal('object'),
  anyOf: z.never().optional(),
  oneOf: z.never().optional(),
})
const Jpeg = z.base64().startsWith('/9j/').max(5_000_000)
const JpegUrl = z.string().startsWith('data:image/jpeg;base64,/9j/')
const part = (type: string, fields: z.ZodRawShape) => z.object({ type: z.literal(type), ...fields })
const text = z.string().min(1)

const REQUESTS = {
  anthropic: z.object({
    max_tokens: z.int().min(1),
    tools: z.array(z.object({ name: ToolName, input_schema: Parameters })),
    messages: z.array(
      z.object({
        content: z.array(
          z.union([
            part('text', { text }),
            part('image', { source: z.object({ media_type: z.literal('image/jpeg'), data: Jpeg }) }),
          ]),
        ),
      }),
    ),
  }),
  openai: z.object({
    // Strict is the default here, and makes every field required and every object closed.
    tools: z.array(z.object({ name: ToolName, parameters: Parameters, strict: z.literal(false) })).max(128),
    input: z.array(
      z.object({
        content: z.union([
          text,
          z.array(z.union([part('input_text', { text }), part('input_image', { image_url: JpegUrl })])),
        ]),
      }),
    ),
  }),
  google: z.object({
    tools: z.tuple([
      z.object({
        // `parameters` takes only a subset of OpenAPI, with no `additionalProperties`, `const` or `$defs`.
        functionDeclarations: z.array(
          z.strictObject({ name: ToolName, description: text, parametersJsonSchema: Parameters }),
        ),
      }),
    ]),
    contents: z.array(
      z.object({
        parts: z.array(
          z.union([
            z.object({ text }),
            z.object({ inlineData: z.object({ mimeType: z.literal('image/jpeg'), data: Jpeg }) }),
          ]),
        ),
      }),
    ),
  }),
  'openai-compatible': z.object({
    tools: z.array(z.object({ function: z.object({ name: ToolName, parameters: Parameters }) })).max(128),
    // LM Studio takes no named tool here.
    tool_choice: z.enum(['auto', 'required']),
  }),
}

export type Api = keyof typeof REQUESTS
export const APIS = Object.keys(REQUESTS) as Api[]

/** The message with which the request is refused, if it is. */
export function objectionTo(body: object, api: Api, traits: Traits): string | undefined {
  const { name = '', takesNoImages, refusesForcedCalls, mostOutputTokens = 64_000 } = traits
  const { error } = REQUESTS[api].safeParse(body)
  if (error) return `Invalid request. ${explainIssues(error)}`
  const sent = JSON.stringify(body)
  if (api === 'anthropic' && /"(reasoning|thinking|trace)":\{"type":"string"/.test(sent)) return 'reasoning_extraction'
  if (api === 'google' && sent.includes('"maxItems"')) return 'Request contains an invalid argument.'
  if (takesNoImages && sent.includes('image/jpeg')) return 'this model does not support image input'
  if (refusesForcedCalls && /"tool_choice":("required"|\{"type":"any")/.test(sent))
    return 'Thinking mode does not support this tool_choice'
  if (refusesForcedCalls && sent.includes('"mode":"ANY"'))
    return 'The specified schema produces a constraint that has too many states for serving.'
  const [, field, limit] = /"(max_tokens|max_output_tokens|maxOutputTokens)":(\d+)/.exec(sent) ?? []
  if (Number(limit) > mostOutputTokens) return `${field}: ${limit} > ${mostOutputTokens}, which is the maximum allowed`
  if (sent.includes('"prompt_cache_options"') && !/^gpt-(5\.6|6)/.test(name))
    return 'prompt_cache_options is not supported on this model'
  return undefined
}
