import type { IncomingHttpHeaders } from 'node:http'
import { json } from 'node:stream/consumers'
import type { ModelChoice, Provider } from '#shared/settings'
import { serveSite } from './site.ts'

/** `args` is JSON text, so that it can be broken. Prose is a reply with `text` alone. */
export type Answer = { tool: string; args: string } | { text: string } | Failure

/** `fields` are added to the body's `error`. */
export interface Failure {
  status: number
  message: string
  fields?: object
  headers?: Record<string, string>
}

const NAME = 'test-model'

/** Each API's route, and a reply of its shape that reports 1000 tokens in, 400 of them cached, and 50 out. */
const APIS: Record<Provider, { path: string; reply: (answer: Exclude<Answer, { status: number }>) => object }> = {
  anthropic: {
    path: '/messages',
    reply: (answer) => ({
      type: 'message',
      id: 'msg_1',
      model: NAME,
      content: [
        'tool' in answer
          ? { type: 'tool_use', id: 'toolu_1', name: answer.tool, input: JSON.parse(answer.args) }
          : { type: 'text', text: answer.text },
      ],
      stop_reason: 'tool' in answer ? 'tool_use' : 'end_turn',
      usage: { input_tokens: 600, cache_read_input_tokens: 400, output_tokens: 50 },
    }),
  },
  openai: {
    path: '/responses',
    reply: (answer) => ({
      id: 'resp_1',
      created_at: 1,
      model: NAME,
      output: [
        'tool' in answer
          ? { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: answer.tool, arguments: answer.args }
          : {
              type: 'message',
              id: 'msg_1',
              role: 'assistant',
              content: [{ type: 'output_text', text: answer.text, annotations: [] }],
            },
      ],
      usage: { input_tokens: 1000, input_tokens_details: { cached_tokens: 400 }, output_tokens: 50 },
    }),
  },
  google: {
    path: `/models/${NAME}:generateContent`,
    reply: (answer) => ({
      candidates: [
        {
          content: {
            role: 'model',
            parts: ['tool' in answer ? { functionCall: { name: answer.tool, args: JSON.parse(answer.args) } } : answer],
          },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: 1000, cachedContentTokenCount: 400, candidatesTokenCount: 50 },
    }),
  },
  'openai-compatible': {
    path: '/chat/completions',
    reply: (answer) => ({
      id: 'chat_1',
      model: NAME,
      choices: [
        {
          message:
            'tool' in answer
              ? {
                  role: 'assistant',
                  tool_calls: [{ id: 'call_1', function: { name: answer.tool, arguments: answer.args } }],
                }
              : { role: 'assistant', content: answer.text },
          finish_reason: 'tool' in answer ? 'tool_calls' : 'stop',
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
export async function serveModel(provider: Provider, script: Script, judge = agrees) {
  const requests: { key: unknown; body: Record<string, unknown> }[] = []
  const checks: typeof requests = []
  const { path, reply } = APIS[provider]
  const { origin } = await serveSite({
    [`/v1${path}`]: async (request, response) => {
      const body = (await json(request)) as Record<string, unknown>
      const [log, answerer] = JSON.stringify(body.tools).includes('"verdict"') ? [checks, judge] : [requests, script]
      const answer = await answerer(log.push({ key: keyOf(request.headers), body }) - 1)
      if (!('status' in answer))
        return response.setHeader('content-type', 'application/json').end(JSON.stringify(reply(answer)))
      const { status, message, fields, headers } = answer
      const error = { type: 'api_error', code: status, status: 'ERROR', message, ...fields }
      response.writeHead(status, { 'content-type': 'application/json', ...headers })
      return response.end(JSON.stringify({ type: 'error', error }))
    },
  })
  const model: ModelChoice = { provider, name: NAME, baseUrl: `${origin}/v1` }
  return { model, requests, checks }
}
