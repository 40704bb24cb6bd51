import {
  type FinishReason,
  generateText,
  jsonSchema,
  type LanguageModel,
  NoSuchToolError,
  ToolChoiceViolationError,
} from 'ai'
import { WheelhouseError } from '#shared/errors'
import type { ServedChoice } from '#shared/model/settings'
import type { KeyUse } from './api-keys.ts'
import { explainFailure, explainRefusal, flawOfCallIn, objectionIn, statedCauseIn } from './failures.ts'
import { type Feature, featureRefused } from './features.ts'
import type { AskOptions } from './model.ts'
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
const NO_PICTURE = 'There is no screenshot, since you cannot be sent pictures. Go by the text.'

/** Thinking counts too. Left to the providers, one reply that runs away may be 128,000 tokens long. */
const MOST_OUTPUT_TOKENS = 16_384

export interface ModelConnection {
  model: LanguageModel
  choice: ServedChoice
  keyUse: KeyUse
  /** The features that the model has not refused so far. */
  features: Set<Feature>
}

/** Even a call that looks whole is not used when the reply did not end well. */
function problemOfEnding(finishReason: FinishReason, choice: ServedChoice, said: string): Reply | undefined {
  if (finishReason === 'content-filter') throw explainRefusal(choice, said)
  return finishReason === 'length' ? { problem: CUT_OFF } : undefined
}

/** Gemini refuses tools whose limits on lists add up to too much. Replies are checked here in any case. */
function schemaFor({ provider }: ServedChoice, schema: object): object {
  if (provider !== 'google') return schema
  const unlimited = (key: string, value: unknown): unknown =>
    key === 'maxItems' && typeof value === 'number' ? undefined : value
  return JSON.parse(JSON.stringify(schema, unlimited)) as object
}

async function askOnce(
  { model, choice, features }: ModelConnection,
  question: Question,
  options: AskOptions,
): Promise<Reply> {
  const { instructions, tools, image } = question
  const picture =
    features.has('image') && image ? [{ type: 'file', mediaType: 'image/jpeg', data: image } as const] : []
  const text = image && picture.length === 0 ? `${question.text}\n\n${NO_PICTURE}` : question.text
  const explicit = features.has('cacheBreakpoint') ? { mode: 'explicit' } : undefined
  let statedCause = ''
  try {
    const reply = await generateText({
      model,
      instructions: {
        role: 'system',
        content: instructions,
        providerOptions: {
          anthropic: { cacheControl: { type: 'ephemeral' } },
          openai: { promptCacheBreakpoint: explicit },
        },
      },
      messages: [{ role: 'user', content: [{ type: 'text', text }, ...picture] }],
      tools: Object.fromEntries(
        tools.map(({ name, description, schema }) => [
          name,
          { description, inputSchema: jsonSchema(schemaFor(choice, schema)) },
        ]),
      ),
      toolChoice: features.has('forcedCall') ? 'required' : 'auto',
      maxOutputTokens: features.has('outputLimit') ? MOST_OUTPUT_TOKENS : undefined,
      providerOptions: {
        anthropic: { disableParallelToolUse: true },
        // OpenAI keeps every request unless it is told not to, and these hold the operator's pages.
        openai: {
          parallelToolCalls: false,
          store: false,
          ...(explicit && { promptCacheOptions: explicit, promptCacheKey: 'wheelhouse' }),
        },
      },
      // The SDK's own retries would be silent, and would count against the time for a decision.
      maxRetries: 0,
      abortSignal: options.signal,
      onLanguageModelCallEnd: ({ usage, providerMetadata }) => {
        statedCause = statedCauseIn(providerMetadata)
        options.onUsage?.(usageOf(usage, choice))
      },
    })
    const problem = problemOfEnding(reply.finishReason, choice, statedCause || reply.text)
    // Any further call was chosen without seeing what the first one does.
    const [call] = reply.toolCalls
    if (problem || !call) return problem ?? { problem: NO_CALL }
    // The caller may know what is meant by a tool that it did not offer.
    if (!call.invalid || NoSuchToolError.isInstance(call.error)) return { tool: call.toolName, input: call.input }
    return { problem: `The arguments of your call to ${call.toolName} were not valid JSON.` }
  } catch (error) {
    if (error instanceof OversizedReply) return { problem: error.message }
    const flaw = flawOfCallIn(error)
    if (flaw !== undefined) return { problem: `Your reply held no valid tool call. Reply with exactly one. (${flaw})` }
    if (!ToolChoiceViolationError.isInstance(error)) throw error
    const said = error.content.map((part) => (part.type === 'text' ? part.text : '')).join('')
    return problemOfEnding(error.finishReason, choice, statedCause || said) ?? { problem: NO_CALL }
  }
}

export async function askForToolCall(callee: ModelConnection, question: Question, options: AskOptions): Promise<Reply> {
  const { choice, keyUse, features } = callee
  for (;;) {
    try {
      return await askOnce(callee, question, options)
    } catch (error) {
      if (error instanceof WheelhouseError) throw error
      const used = [...features].filter((feature) => feature !== 'image' || question.image !== null)
      const refused = featureRefused(objectionIn(error) ?? '', used)
      if (!refused) throw explainFailure(error, choice, keyUse)
      features.delete(refused)
      if (refused === 'image') options.onNotice?.(`${choice.name} takes no pictures, so it goes by the text alone.`)
    }
  }
}
