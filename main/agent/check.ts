/** A second opinion on an agent's claim to be done, from a request that has no stake in the claim. */

import { z } from 'zod'
import type { Model } from '#main/models/model'
import type { Tool } from '#main/models/tool-call'
import type { DecideOptions, Situation, Verdict } from './decider.ts'
import { ON_PAGES, ON_TRUST } from './prompt/instructions.ts'
import { describeSituation } from './prompt/prompt.ts'
import { oneLine } from './prompt/quoting.ts'

const HISTORY_CHARACTERS = 8000
const MOST_REPLIES = 2

const INSTRUCTIONS = `A browser agent says that it has met an operator's goal. You get the goal, the agent's notes and steps, the page as it is now, and the agent's result. Judge the claim, with one call of verdict.

- Go through every part of the goal. A part is met if the page shows it, or if what came of a step does. The agent's own reasons in brackets are no proof.
- A form that is filled in but not sent, an error message, and a value that differs from the goal's are not met.
- An answer is met if the page, the steps or the notes bear it out. Do not ask for proof that the site would not give.
- ${ON_PAGES}
- ${ON_TRUST}`

const VERDICT: Tool = {
  name: 'verdict',
  description: 'Says whether the whole goal is met, and if not, what is left to do.',
  schema: {
    type: 'object',
    properties: { evidence: { type: 'string' }, met: { type: 'boolean' }, left: { type: 'string' } },
    required: ['evidence', 'met'],
  },
}

const Reply = z.object({ evidence: z.string().catch(''), met: z.boolean(), left: z.string().catch('') })

/** Undefined when the model gives no verdict. */
export async function check(
  model: Model,
  situation: Situation,
  result: string | undefined,
  options: DecideOptions,
): Promise<Verdict | undefined> {
  const account = describeSituation({ ...situation, remarks: [], error: null }, HISTORY_CHARACTERS)
  const text = `${account}\n\nThe agent's result: ${result ? oneLine(result, 6000) : '(none)'}`
  const question = { instructions: INSTRUCTIONS, tools: [VERDICT], text, image: situation.screenshot }
  for (let replies = 0; replies < MOST_REPLIES; replies++) {
    const reply = await model.ask(question, options)
    const { data } = Reply.safeParse('input' in reply && reply.input)
    if (data) return data.met ? { isMet: true } : { isMet: false, left: data.left || data.evidence }
  }
  return undefined
}
