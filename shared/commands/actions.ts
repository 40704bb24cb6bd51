import { z } from 'zod'
import { Action } from '../model/actions.ts'
import { type Contract, done, nothing } from './contract.ts'

const JsonSchema = z.record(z.string(), z.unknown())
const call = z.object({ callId: z.uuid() })

export const LONGEST_REPORT = 20_000

export const ActionListing = z.object({
  type: z.string(),
  description: z.string(),
  /** The JSON Schema of the action's fields, including its target's and without `type`. */
  schema: JsonSchema,
  /** A program has registered it. */
  isCustom: z.boolean(),
})
export type ActionListing = z.infer<typeof ActionListing>

/** An action that a program performs. */
export const ActionOffer = z.object({
  name: z.string().regex(/^[a-z][a-z0-9_]{0,63}$/, 'Use up to 64 of a to z, digits and _, starting with a letter'),
  description: z.string().trim().min(1, 'Say what the action does').max(2000),
  fields: JsonSchema.default({ type: 'object', properties: {} }),
  target: z.enum(['required', 'optional', 'none']).default('none'),
  consequential: z.boolean().default(false),
})
export type ActionOffer = z.infer<typeof ActionOffer>

export const ActionNews = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('registered') }),
  call.extend({
    kind: z.literal('call'),
    fields: z.record(z.string(), z.unknown()),
    target: z.object({ ref: z.string(), role: z.string(), name: z.string() }).nullable(),
    url: z.string(),
  }),
  /** The call has lost the page before it was answered. */
  call.extend({ kind: z.literal('cut_short') }),
])
export type ActionNews = z.infer<typeof ActionNews>

export const actionCommands = {
  /** Lists the built-in actions, and then those that programs have registered. */
  'actions.list': { input: nothing, output: z.array(ActionListing), unredacted: true },
  /** Takes a built-in action as a part of a call. Answers with its report, or with what it found or read. */
  'actions.act': { input: call.extend({ action: Action }), output: z.string() },
  'actions.observe': { input: call, output: z.string() },
  /** Ends a call. Does nothing to one that has ended. */
  'actions.answer': { input: call.extend({ ok: z.boolean(), report: z.string().max(LONGEST_REPORT) }), output: done },
} as const satisfies Record<string, Contract>

export const actionStreams = {
  /** Registers the action for as long as this is followed, and tells of its calls, which the run has redacted. */
  'actions.serve': { input: ActionOffer, output: ActionNews, unredacted: true },
} as const satisfies Record<string, Contract>
