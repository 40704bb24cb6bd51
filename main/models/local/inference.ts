/** The only module that uses node-llama-cpp. It runs in the model's own process. */

import { availableParallelism } from 'node:os'
import type * as Library from 'node-llama-cpp'
import { messageOf } from '#shared/errors'
import { InferenceRequest, type InferenceResult, type Prompt, type InferenceResponse } from './protocol.ts'

const CONTEXT_TOKENS = { min: 2048, max: 8192 }
const REPLY_TOKENS = 700
/** An abort is noticed only between batches, and a CPU takes far longer over each than a GPU. */
const BATCH_TOKENS = { cpu: 64, gpu: 512 }

export type LoadLibrary = () => Promise<typeof Library>

interface Loaded {
  library: typeof Library
  path: string
  model: Library.LlamaModel
  sequence: Library.LlamaContextSequence
  wrapper: Library.ChatWrapper
}

async function startLlama(
  loadLibrary: LoadLibrary,
  mayUseGpu: boolean,
): Promise<{ library: typeof Library; llama: Library.Llama }> {
  try {
    const library = await loadLibrary()
    const llama = await library.getLlama({
      gpu: mayUseGpu && 'auto',
      build: 'never',
      skipDownload: true,
      progressLogs: false,
    })
    // Threads that share a core spend their time waiting for each other, so one core is left to the browser.
    llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - 1))
    return { library, llama }
  } catch (error) {
    const need = 'The embedded model needs the optional package node-llama-cpp, with a binary for this machine'
    const remedy = 'Install it beside Wheelhouse, as with: npm install --global node-llama-cpp@3.21.1'
    throw new Error(`${need}, and that did not load: ${messageOf(error)}\n${remedy}`, { cause: error })
  }
}

async function load(library: typeof Library, llama: Library.Llama, path: string): Promise<Loaded> {
  let model: Library.LlamaModel | undefined
  try {
    model = await llama.loadModel({ modelPath: path })
    const max = Math.min(CONTEXT_TOKENS.max, model.trainContextSize)
    const context = await model.createContext({ contextSize: { min: Math.min(CONTEXT_TOKENS.min, max), max } })
    const wrapper = library.resolveChatWrapper(model, { customWrapperSettings: { qwen: { thoughts: 'discourage' } } })
    return { library, path, model, sequence: context.getSequence(), wrapper }
  } catch (error) {
    await model?.dispose()
    throw new Error(`${path} could not be loaded as a model: ${messageOf(error)}`, { cause: error })
  }
}

/** Only the template's own text can make a special token, so a page cannot end its turn. */
function tokensOf({ model, wrapper }: Loaded, { instructions, examples, question }: Prompt): Library.Token[] {
  const turns = [...examples, { question, reply: '' }].flatMap((turn): Library.ChatHistoryItem[] => [
    { type: 'user', text: turn.question },
    { type: 'model', response: turn.reply ? [turn.reply] : [] },
  ])
  const { contextText } = wrapper.generateContextState({
    chatHistory: [{ type: 'system', text: instructions }, ...turns],
  })
  return contextText.tokenize(model.tokenizer)
}

async function answer(loaded: Loaded, prompt: Prompt, signal: AbortSignal): Promise<InferenceResult> {
  const { library, model, sequence } = loaded
  const { llama } = model
  const tokens = tokensOf(loaded, prompt)
  const excess = tokens.length + REPLY_TOKENS - sequence.contextSize
  if (excess > 0) return { kind: 'too_long', share: 1 - excess / model.tokenize(prompt.question).length }

  const { form } = prompt
  const grammar = await ('grammar' in form
    ? llama.createGrammar(form)
    : llama.createGrammarForJsonSchema(form.schema as Library.GbnfJsonObjectSchema))

  // What the last prompt shares with this one is kept. The last token is left for the reply to start from.
  const lead = tokens.slice(0, -1)
  await sequence.adaptStateToTokens(lead, false)
  const cachedTokens = sequence.nextTokenIndex
  const batch = llama.gpu ? BATCH_TOKENS.gpu : BATCH_TOKENS.cpu
  for (let start = cachedTokens; start < lead.length; start += batch) {
    signal.throwIfAborted()
    await sequence.evaluateWithoutGeneratingNewTokens(lead.slice(start, start + batch))
  }

  const reply: Library.Token[] = []
  const grammarEvaluationState = new library.LlamaGrammarEvaluationState({ model, grammar })
  for await (const token of sequence.evaluate(tokens.slice(-1), { temperature: 0, grammarEvaluationState })) {
    signal.throwIfAborted()
    if (reply.push(token) === REPLY_TOKENS - 1) break
    // The library's grammar for JSON would go on with empty lines.
    if ('schema' in form && model.detokenize(reply).endsWith('\n\n')) break
  }
  return {
    kind: 'reply',
    text: model.detokenize(reply, true).trim(),
    isCutOff: reply.length === REPLY_TOKENS - 1,
    inputTokens: tokens.length,
    cachedTokens,
    outputTokens: reply.length,
  }
}

/** Returns the function that takes the engine's messages. It answers one at a time, with one model in memory. */
export function serveInference(loadLibrary: LoadLibrary, send: (message: string) => void): (message: string) => void {
  const aborts = new Map<number, AbortController>()
  let started: Awaited<ReturnType<typeof startLlama>> | undefined
  let loaded: Loaded | undefined
  let queue = Promise.resolve()

  async function work(
    { path, prompt, mayUseGpu }: Extract<InferenceRequest, { kind: 'answer' }>,
    signal: AbortSignal,
  ): Promise<InferenceResult> {
    signal.throwIfAborted()
    const { library, llama } = (started ??= await startLlama(loadLibrary, mayUseGpu))
    if (loaded?.path !== path) {
      await loaded?.model.dispose()
      loaded = undefined
      loaded = await load(library, llama, path)
    }
    return answer(loaded, prompt, signal)
  }

  return (message) => {
    const order = InferenceRequest.parse(JSON.parse(message))
    const { id } = order
    if (order.kind === 'abort') return aborts.get(id)?.abort()
    const abort = new AbortController()
    aborts.set(id, abort)
    queue = queue
      .then(() => work(order, abort.signal))
      .catch((error: unknown): InferenceResult => ({ kind: 'failure', message: messageOf(error) }))
      .then((outcome) => {
        aborts.delete(id)
        send(JSON.stringify({ id, outcome } satisfies InferenceResponse))
      })
  }
}
