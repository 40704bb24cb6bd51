import { z } from 'zod'
import { Action } from '#shared/model/actions'
import type { Arguments } from './arguments.ts'
import { checkFlags, text, word } from './flags.ts'
import { type Destination, destinationOf, type CallerContext } from './screenshots.ts'

const ONE_OF = 'Use one of aria, shot, click, type, scroll, observe and do.'
const PICTURED = new Set(['shot', 'click', 'type', 'scroll'])

const Y = text
  .regex(/^(\d+(\.\d+)?|bottom)$/, 'It must be a number of pixels, or bottom.')
  .transform((y) => (y === 'bottom' ? y : Number(y)))

const none = z.strictObject({})

/** The flags of each action. Each also takes `--out`. */
export const ACTION_FLAGS = {
  aria: none,
  observe: none,
  shot: z.strictObject({ full: z.boolean('It takes no value.').optional() }),
  click: z.strictObject({ selector: word }),
  type: z.strictObject({ selector: word, text }),
  scroll: z.strictObject({ y: Y }),
  do: none,
}
const OF_ACTIONS = new Set(['out', ...Object.values(ACTION_FLAGS).flatMap(({ shape }) => Object.keys(shape))])

type Request =
  | { action: 'aria' | 'observe' }
  | { action: 'shot'; full?: boolean }
  | { action: 'click'; selector: string }
  | { action: 'type'; selector: string; text: string }
  | { action: 'scroll'; y: number | 'bottom' }
  | { action: 'do'; json: Action }

/** An ACTION of the shell form. One with a destination saves a picture afterwards. */
export type Step = Request & { destination: Destination | undefined }

function actionIn(json = ''): Action {
  try {
    return Action.parse(JSON.parse(json))
  } catch {
    throw new Error(`do takes one JSON object with a type, in quotes, such as '{"type":"click","ref":"e12"}'.`)
  }
}

function requestOf({ flags, words: [action, ...words] }: Arguments): Request {
  const check = <Flags>(schema: z.ZodType<Flags>, rest = words): Flags => checkFlags(schema, { flags, words: rest })
  switch (action) {
    case 'aria':
    case 'observe':
      return { ...check(ACTION_FLAGS[action]), action }
    case 'shot':
      return { ...check(ACTION_FLAGS[action]), action }
    case 'click':
      return { ...check(ACTION_FLAGS[action]), action }
    case 'type':
      return { ...check(ACTION_FLAGS[action]), action }
    case 'scroll':
      return { ...check(ACTION_FLAGS[action]), action }
    case 'do':
      return { ...check(ACTION_FLAGS[action], words.slice(1)), action, json: actionIn(words[0]) }
    default:
      throw new Error(`${action === undefined ? 'No action is named.' : `There is no action "${action}".`} ${ONE_OF}`)
  }
}

/** Reads the action, and the command's own flags around it. */
export function readStep<Flags>(
  schema: z.ZodType<Flags>,
  { flags: all, words }: Arguments,
  surroundings: CallerContext,
): { flags: Flags; step: Step } {
  const pick = (isActions: boolean): Arguments['flags'] =>
    Object.fromEntries(Object.entries(all).filter(([flag]) => OF_ACTIONS.has(flag) === isActions))
  const flags = checkFlags(schema, { flags: pick(false), words: [] })
  const { out: given, ...actionFlags } = pick(true)
  const request = requestOf({ flags: actionFlags, words })
  const { out } = checkFlags(z.object({ out: word.optional() }), { flags: { out: given }, words: [] })
  const isPictured = out !== undefined || PICTURED.has(request.action)
  const destination = isPictured ? destinationOf(request.action, out, surroundings) : undefined
  return { flags, step: { ...request, destination } }
}
