import type { IncomingHttpHeaders } from 'node:http'
import { json } from 'node:stream/consumers'
import type { ModelChoice } from '#shared/model/settings'
import { type Api, objectionTo, type Traits } from './model-rules.ts'
import { serveSite } from './site.ts'

/** `args` is JSON text, so that it can be broken. Prose is a reply with `text` alone. */
type Reply = ({ tool: string; args: string } | { text: string }) & {
  ending?: 'cut off' | 'refused'
  /** Of the 1000 tokens in, how many were written to the cache. */
  cacheWrites?: number
}

export type Answer = Reply | Failure

/** `fields` are added to the body's `error`. */
export interface Failure {
  status: number
  message: string
  fields?: object
  headers?: Record<string, string>
}

/** Each API's route, and a reply of its shape that reports 1000 tokens in, 400 of them cached, and 50 out. */
const SHAPES: Record<Api, { path: (name: string) => string; reply: (answer: Reply) => object }> = {
  anthropic: {
    path: () => '/messages',
    reply: ({ ending, cacheWrites = 0, ...answer }) => ({
      type: 'message',
      id: 'msg_1',
      content: [
        'tool' in answer
          ? { type: 'tool_use', id: 'toolu_1', name: answer.tool, input: JSON.parse(answer.args) }
          : { type: 'text', text: answer.text },
      ],
      stop_reason: ending
        ? { 'cut off': 'max_tokens', refused: 'refusal' }[ending]
        : 'tool' in answer
          ? 'tool_use'
          : 'end_turn',
      stop_details:
        ending === 'refused' ? { type: 'refusal', category: 'cyber', explanation: 'It may do harm.' } : null,
      usage: {
        input_tokens: 600 - cacheWrites,
        cache_creation_input_tokens: cacheWrites,
        cache_read_input_tokens: 400,
        output_tokens: 50,
      },
    }),
  },
  openai: {
    path: () => '/responses',
    reply: ({ ending, cacheWrites, ...answer }) => ({
      id: 'resp_1',
      created_at: 1,
      output: [
        'tool' in answer
          ? { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: answer.tool, arguments: answer.args }
          : {
              type: 'message',
              id: 'msg_1',
              role: 'assistant',
              content: [
                ending === 'refused'
                  ? { type: 'refusal', refusal: answer.text }
                  : { type: 'output_text', text: answer.text, annotations: [] },
              ],
            },
      ],
      incomplete_details:
        ending === 'cut off'
          ? { reason: 'max_output_tokens' }
          : ending && 'tool' in answer
            ? { reason: 'content_filter' }
            : null,
      usage: {
        input_tokens: 1000,
        input_tokens_details: { cached_tokens: 400, cache_write_tokens: cacheWrites },
        output_tokens: 50,
        output_tokens_details: { reasoning_tokens: 20 },
      },
    }),
  },
  google: {
    path: (name) => `/models/${name}:generateContent`,
    reply: ({ ending, ...answer }) => ({
      ...(ending === 'refused' && 'text' in answer
        ? { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } }
        : {
            candidates: [
              {
                content: {
                  role: 'model',
                  parts: [
                    'tool' in answer ? { functionCall: { name: answer.tool, args: JSON.parse(answer.args) } } : answer,
                  ],
                },
                finishReason: ending ? { 'cut off': 'MAX_TOKENS', refused: 'SAFETY' }[ending] : 'STOP',
              },
            ],
          }),
      usageMetadata: {
        promptTokenCount: 1000,
        cachedContentTokenCount: 400,
        candidatesTokenCount: 30,
        thoughtsTokenCount: 20,
      },
    }),
  },
  'openai-compatible': {
    path: () => '/chat/completions',
    reply: ({ ending, ...answer }) => ({
      id: 'chat_1',
      choices: [
        {
          message:
            'tool' in answer
              ? {
                  role: 'assistant',
                  tool_calls: [{ id: 'call_1', function: { name: answer.tool, arguments: answer.args } }],
                }
              : { role: 'assistant', content: answer.text },
          finish_reason: ending
            ? { 'cut off': 'length', refused: 'content_filter' }[ending]
            : 'tool' in answer
              ? 'tool_calls'
              : 'stop',
        },
      ],
      usage: { prompt_tokens: 1000, prompt_tokens_details: { cached_tokens: 400 }, completion_tokens: 50 },
    }),
  },
}

function keyOf(headers: IncomingHttpHeaders) {
  return headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization?.replace('Bearer ', '')
}

type Script = (index: number) => Answer | Promise<Answer>

const agrees: Script = () => ({ tool: 'verdict', args: '{"evidence":"The page shows it","met":true}' })

/** A server that answers as the provider's API does, until the test ends. `judge` answers the checks of an ending. */
export async function serveModel(provider: Api, script: Script, judge = agrees, traits: Traits = {}) {
  const requests: { key: unknown; body: Record<string, unknown>; closed: Promise<unknown> }[] = []
  const checks: typeof requests = []
  /** Why requests were refused before the script saw them. */
  const objections: string[] = []
  const { name = 'test-model' } = traits
  const { path, reply } = SHAPES[provider]
  const { origin } = await serveSite({
    '/v1/models': (_, response) => response.end(JSON.stringify({ data: [{ id: 'another-model' }, { id: name }] })),
    [`/v1${path(name)}`]: async (request, response) => {
      const closed = new Promise((resolve) => response.once('close', resolve))
      const body = (await json(request)) as Record<string, unknown>
      const [log, answerer] = JSON.stringify(body.tools).includes('"verdict"') ? [checks, judge] : [requests, script]
      const objection = objectionTo(body, provider, traits)
      if (objection) objections.push(objection)
      const answer: Answer = objection
        ? { status: 400, message: objection }
        : await answerer(log.push({ key: keyOf(request.headers), body, closed }) - 1)
      if (!('status' in answer))
        return response.setHeader('content-type', 'application/json').end(JSON.stringify(reply(answer)))
      const { status, message, fields, headers } = answer
      const error = { type: 'api_error', code: status, status: 'ERROR', message, ...fields }
      response.writeHead(status, { 'content-type': 'application/json', ...headers })
      return response.end(JSON.stringify({ type: 'error', error }))
    },
  })
  const model: ModelChoice = { provider, name, baseUrl: `${origin}/v1` }
  return { model, requests, checks, objections }
}
