import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { z } from 'zod'

const Message = z.object({
  role: z.string(),
  content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))]).nullish(),
  tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).nullish(),
})
type Message = z.infer<typeof Message>

/** OpenAI's chat completions, as far as they cost tokens. Parsing drops the data of images. */
export const ChatRequest = z.object({
  messages: z.array(Message),
  tools: z.unknown().optional(),
  response_format: z.unknown().optional(),
})
export type ChatRequest = z.infer<typeof ChatRequest>

export const ChatReply = z.object({ choices: z.array(z.object({ message: Message })) })

const partsOf = ({ content }: Message) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])

export const textOf = (messages: Message[]) =>
  messages
    .flatMap((message) => [
      ...partsOf(message).flatMap(({ text }) => text ?? []),
      ...(message.tool_calls ?? []).map((call) => `${call.function.name} ${call.function.arguments}`),
    ])
    .join('\n')

/** A page may hold what looks like one of the tokenizer's special tokens. */
export const tokensIn = (text: string) => countTokens(text, { disallowedSpecial: new Set() })

export function sizeOf({ messages, tools, response_format }: ChatRequest) {
  const isInstruction = ({ role }: Message) => role === 'system' || role === 'developer'
  const instructions = tokensIn(textOf(messages.filter(isInstruction)))
  const schemas = tokensIn([tools, response_format].map((schema) => JSON.stringify(schema) ?? '').join(''))
  const text = tokensIn(textOf(messages.filter((message) => !isInstruction(message))))
  const images = messages.flatMap(partsOf).filter(({ type }) => type === 'image_url').length
  return { instructions, schemas, text, total: instructions + schemas + text, images }
}
export type Size = ReturnType<typeof sizeOf>
