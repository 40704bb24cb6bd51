import { z } from 'zod'
import type { Model } from '#main/models/model'
import { Progress, Reasoning } from './commentary.ts'
import { type Decider, MalformedReply } from './decider.ts'
import { describeSituation, INSTRUCTIONS } from './prompt.ts'
import { actionTools } from './tools.ts'

const Arguments = z.looseObject({ reasoning: Reasoning, progress: Progress })

/** Asks a model for each step, as one tool call. */
export function modelDecider(model: Model): Decider {
  const tools = actionTools()
  return {
    alwaysSees: false,
    async decide(situation, options) {
      const question = {
        instructions: INSTRUCTIONS,
        tools: [...tools, ...actionTools(situation.customActions)],
        text: describeSituation(situation),
        image: situation.screenshot,
      }
      const reply = await model.ask(question, options)
      if ('problem' in reply) throw new MalformedReply(reply.problem)
      const { data } = Arguments.safeParse(reply.input)
      if (!data) throw new MalformedReply(`The arguments of your call to ${reply.tool} were not a JSON object.`)
      const { reasoning, progress, ...fields } = data
      // Many models write null for a field that they mean to leave out.
      const given = Object.entries(fields).filter(([name, value]) => value !== null && name !== 'type')
      return { action: { type: reply.tool, ...Object.fromEntries(given) }, reasoning, progress }
    },
  }
}
