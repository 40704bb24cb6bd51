import { z } from 'zod'
import type { Model } from '#main/models/model'
import { explainIssues } from '#shared/errors'
import { Action } from '#shared/model/actions'
import { Row } from '#shared/model/results'
import { check } from './check.ts'
import { type Decider, type Decision, MalformedReply, Progress, Reasoning } from './decider.ts'
import { INSTRUCTIONS } from './prompt/instructions.ts'
import { describeSituation } from './prompt/prompt.ts'
import { ACT, MOST_ACTIONS, toolOf } from './prompt/tools.ts'

const MOST_PLAN_ITEMS = 12

/** Some models write a list that is nested in the arguments as JSON text. */
function unwrapped(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value
  } catch {
    return value
  }
}

const words = z.string().trim().min(1)
const Act = z.object({
  shortExplanation: Reasoning,
  plan: z.preprocess(unwrapped, z.array(words).min(1).max(MOST_PLAN_ITEMS)).optional().catch(undefined),
  at: z.int().optional().catch(undefined),
  note: words.optional().catch(undefined),
  replaceNotes: z.literal(true).optional().catch(undefined),
  rows: z.preprocess(unwrapped, z.array(Row).nullish()).optional(),
  actions: z.preprocess(
    unwrapped,
    z.tuple([Action], Action).refine(({ length }) => length <= MOST_ACTIONS, `Give at most ${MOST_ACTIONS}`),
  ),
})

const OneAction = z.looseObject({ shortExplanation: Reasoning, progress: Progress })

function decisionOfAct(input: unknown): Decision {
  const { data, error } = Act.safeParse(input)
  if (error) throw new MalformedReply(`The arguments of your call to act were not valid. ${explainIssues(error)}`)
  const { actions, shortExplanation: reasoning, replaceNotes, rows, ...entries } = data
  const [action, ...further] = actions
  return {
    action,
    further,
    reasoning,
    progress: 0,
    entries: { ...entries, replacesNotes: replaceNotes, rows: rows ?? undefined },
  }
}

/** For a program's action, and for a model that calls a built-in one as if that were a tool. */
function decisionOfOne(type: string, input: unknown): Decision {
  const { data } = OneAction.safeParse(input)
  if (!data) throw new MalformedReply(`The arguments of your call to ${type} were not a JSON object.`)
  const { shortExplanation: reasoning, progress, ...fields } = data
  return { action: { ...fields, type }, reasoning, progress }
}

/** Asks a model for each decision, as one tool call. */
export function modelDecider(model: Model): Decider {
  return {
    alwaysSees: false,
    async decide(situation, options) {
      const question = {
        instructions: INSTRUCTIONS,
        tools: [ACT, ...situation.customActions.map(toolOf)],
        text: describeSituation(situation),
        image: situation.screenshot,
      }
      const reply = await model.ask(question, options)
      if ('problem' in reply) throw new MalformedReply(reply.problem)
      return reply.tool === ACT.name ? decisionOfAct(reply.input) : decisionOfOne(reply.tool, reply.input)
    },
    check: (situation, result, options) => check(model, situation, result, options),
  }
}
