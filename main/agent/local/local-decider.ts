import type { LocalModel } from '#main/models/local/local-models'
import type { Prompt } from '#main/models/local/protocol'
import { withinTime } from '#main/models/requests'
import { WheelhouseError } from '#shared/errors'
import { NO_USAGE } from '#shared/model/runs'
import { type DecideOptions, type Decider, MalformedReply } from '../decider.ts'
import { actionOf, grammarOf } from './commands.ts'
import { cut, type Page, pageOf } from './page.ts'
import { promptOf } from './prompt.ts'

/** Tokens are not spread evenly over a page, so a cut goes a little deeper than their count suggests. */
const MARGIN = 0.9

/** Asks the embedded model for one command at a time. */
export function localDecider(model: LocalModel, seconds: number): Decider {
  /** The page comes back with the reply, since it may have been cut to fit. */
  async function ask(
    observation: string,
    promptOn: (page: Page) => Prompt,
    options: DecideOptions,
  ): Promise<{ text: string; page: Page }> {
    const limit = { who: 'The embedded model', seconds, signal: options.signal }
    for (let characters = observation.length; characters > 0;) {
      const page = pageOf(cut(observation, characters))
      const prompt = promptOn(page)
      const answer = await withinTime(limit, (signal) => model(prompt, signal))
      if (answer.kind === 'reply') {
        const { inputTokens, cachedTokens, outputTokens } = answer
        options.onUsage({ ...NO_USAGE, modelCalls: 1, inputTokens, cachedTokens, outputTokens, costUsd: 0 })
        if (answer.isCutOff) throw new MalformedReply('The reply was too long.')
        return { text: answer.text, page }
      }
      characters = Math.floor(characters * Math.max(answer.share, 0.25) * MARGIN)
    }
    throw new WheelhouseError(
      'failed',
      'The goal is too long for the embedded model. Shorten it, or use another model.',
    )
  }

  return {
    alwaysSees: false,
    async decide(situation, options) {
      const { observation, resultSchema: schema } = situation
      const forCommand = (page: Page): Prompt => ({
        ...promptOf(page.text, situation),
        form: { grammar: grammarOf(page, situation) },
      })
      const reply = await ask(observation, forCommand, options)
      const action = actionOf(reply.text, reply.page)
      if (action.type === 'complete' && schema) {
        const ending = `Give the result as JSON that fits this schema: ${JSON.stringify(schema)}`
        const forResult = (page: Page): Prompt => ({ ...promptOf(page.text, situation, ending), form: { schema } })
        action.result = (await ask(observation, forResult, options)).text
      }
      return { action, reasoning: '', progress: 0 }
    },
    // A small model's opinion of its own work proves nothing, so its runs are never `verified`.
    check: async () => undefined,
  }
}
