/** The decide endpoint, with the additions by which a worker and a Wheelhouse server make up the whole agent. */

import { z } from 'zod'
import type { HistoryEntry } from '#main/agent/decider'
import { Action } from '#shared/model/actions'
import { ResultSchema, Row } from '#shared/model/results'
import { Usage } from '#shared/model/runs'

const PastEntry: z.ZodType<HistoryEntry> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('step'),
    action: Action,
    sentence: z.string(),
    reasoning: z.string(),
    ok: z.boolean(),
    report: z.string(),
    isConsequential: z.literal(true).optional(),
  }),
  z.object({ kind: z.literal('takeover') }),
  z.object({ kind: z.literal('resumed') }),
  z.object({ kind: z.literal('message'), text: z.string() }),
  z.object({ kind: z.literal('follow_up'), goal: z.string(), earlier: z.string() }),
])

export const DecideRequest = z.object({
  session_id: z.string(),
  task_id: z.string(),
  goal: z.string(),
  current_url: z.string(),
  screenshot_base64: z.string().nullable().default(null),
  observation: z.string().default(''),
  previous_actions: z.array(Action).default([]),
  error: z.string().nullable().default(null),
  files: z.array(z.string()).default([]),
  result_schema: ResultSchema.optional(),
  history: z.array(PastEntry).optional().describe('Takes the place of previous_actions'),
  remarks: z.array(z.string()).default([]),
  notebook: z
    .object({ plan: z.array(z.string()), at: z.int(), notes: z.array(z.string()), rows: z.array(Row) })
    .optional(),
  check: z.object({ result: z.string().optional() }).optional().describe('Asks for a verdict, and not for an action'),
})
export type DecideRequest = z.infer<typeof DecideRequest>

export const DecideReply = z.object({
  action: Action.optional().describe('Absent for a verdict, and where the model gave none'),
  reasoning: z.string().default(''),
  confidence: z.number().default(1),
  goal_progress: z.number().default(0),
  goal_achieved: z.boolean().default(false),
  further: z.array(Action).optional().describe('To be taken after it, unless the page changes'),
  entries: z
    .object({
      plan: z.array(z.string()).optional(),
      at: z.int().optional(),
      note: z.string().optional(),
      replacesNotes: z.literal(true).optional(),
      rows: z.array(Row).optional(),
    })
    .optional(),
  flaw: z.string().optional().describe("What was wrong with the model's reply"),
  verdict: z
    .union([z.object({ isMet: z.literal(true) }), z.object({ isMet: z.literal(false), left: z.string() })])
    .optional(),
  usage: Usage.optional(),
})
export type DecideReply = z.infer<typeof DecideReply>
