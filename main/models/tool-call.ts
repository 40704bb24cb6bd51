import { generateText, jsonSchema, type LanguageModel, NoSuchToolError, ToolChoiceViolationError } from 'ai'
import type { Usage } from '#shared/runs'
import type { ModelChoice } from '#shared/settings'
import { explainFailure } from './failures.ts'
import { OversizedReply } from './requests.ts'
import { usageOf } from './usage.ts'

// The SDK would print its warnings into the terminal of `serve`.
globalThis.AI_SDK_LOG_WARNINGS = false

export interface Tool {
  name: string
  description: string
  /** JSON Schema. The call's input is not checked against it. */
  schema: object
}

export interface Question {
  /** The same in every request, as `tools` are, so that providers can cache both. */
  instructions: string
  tools: readonly Tool[]
  text: string
  /** A base64 JPEG. */
  image: string | null
}

/** A call, or what was wrong with the reply, in words for the model. */
export type Reply = { tool: string; input: unknown } | { problem: string }

const NO_CALL = 'Your reply held no tool call. Reply with exactly one.'
const CUT_OFF = 'Your reply was cut off. Reply with one short tool call.'

export async function askForToolCall(
  model: LanguageModel,
  choice: ModelChoice,
  { instructions, tools, text, image }: Question,
  options: { signal: AbortSignal; onUsage?(usage: Usage): void },
): Promise<Reply> {
  const picture = image === null ? [] : [{ type: 'file', mediaType: 'image/jpeg', data: image } as const]
  try {
    const { toolCalls, finishReason } = await generateText({
      model,
      instructions: {
        role: 'system',
        content: instructions,
        providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
      },
      messages: [{ role: 'user', content: [{ type: 'text', text }, ...picture] }],
      tools: Object.fromEntries(
        tools.map(({ name, description, schema }) => [name, { description, inputSchema: jsonSchema(schema) }]),
      ),
      toolChoice: 'required',
      providerOptions: {
        anthropic: { disableParallelToolUse: true },
        // OpenAI keeps every request unless it is told not to, and these hold the operator's pages.
        openai: { parallelToolCalls: false, store: false },
      },
      // The SDK's own retries would be silent, and would count against the time for a decision.
      maxRetries: 0,
      abortSignal: options.signal,
      onLanguageModelCallEnd: ({ usage }) => options.onUsage?.(usageOf(usage, choice.price)),
    })
    // Any further call was chosen without seeing what the first one does.
    const [call] = toolCalls
    if (finishReason === 'length') return { problem: CUT_OFF }
    if (!call) return { problem: NO_CALL }
    if (!call.invalid) return { tool: call.toolName, input: call.input }
    // The caller may know what is meant by a tool that it did not offer.
    if (NoSuchToolError.isInstance(call.error)) return { tool: call.toolName, input: call.input }
    return { problem: `The arguments of your call to ${call.toolName} were not valid JSON.` }
  } catch (error) {
    if (error instanceof OversizedReply) return { problem: error.message }
    if (!ToolChoiceViolationError.isInstance(error)) throw explainFailure(error, choice)
    return { problem: error.finishReason === 'length' ? CUT_OFF : NO_CALL }
  }
}
