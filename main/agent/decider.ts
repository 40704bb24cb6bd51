import { z } from 'zod'
import type { ActionDefinition } from '#main/actions/definition'
import type { Action } from '#shared/model/actions'
import type { ResultSchema } from '#shared/model/results'
import type { Usage } from '#shared/model/runs'
import type { Notebook, NotebookEntries } from './notebook.ts'

export { NeedsMending } from '#main/models/needs-mending'

/** One line of a run's past, as a decider is told it. */
export type HistoryEntry =
  | {
      kind: 'step'
      action: Action
      sentence: string
      reasoning: string
      ok: boolean
      report: string
      isConsequential?: true
    }
  /** The person drove for a while and handed back. */
  | { kind: 'takeover' }
  /** The run was interrupted, and goes on in a new browser. */
  | { kind: 'resumed' }
  | { kind: 'message'; text: string }
  /** From Wheelhouse: what has come of an earlier step's write. It may quote the page. */
  | { kind: 'news'; text: string }
  /** All before this was for the `earlier` goal, which ended with `answer`. */
  | { kind: 'follow_up'; goal: string; earlier: string; answer?: string }

/** All that a decider knows. Every part of it has passed the redactor. */
export interface Situation {
  sessionId: string
  runId: string
  goal: string
  /** For goals such as "last month's invoices". */
  today: string
  url: string
  observation: string
  /** The viewport as a base64 JPEG, when the run's vision calls for one. */
  screenshot: string | null
  /** Oldest first. */
  history: readonly HistoryEntry[]
  /** Why the last action failed, or what was wrong with the last reply. */
  error: string | null
  /** From Wheelhouse to a model, for this one decision. */
  remarks: readonly string[]
  notebook: Notebook
  resultSchema: ResultSchema | undefined
  /** The files that the run may upload. */
  files: readonly string[]
  /** Those that programs have registered, beside the built-in ones. */
  customActions: readonly ActionDefinition[]
}

export type Verdict = { isMet: true } | { isMet: false; left: string }

export interface Decision {
  /** Not yet checked against the action registry: the step loop does that. */
  action: Action
  /** Taken after it, for as long as the page does not change under them. */
  further?: Action[]
  reasoning: string
  /** 0 to 100. A plan takes its place. */
  progress: number
  entries?: NotebookEntries
}

/** A reply that holds no decision. Its message goes back to the decider, a bounded number of times. */
export class MalformedReply extends Error {}

export interface DecideOptions {
  signal: AbortSignal
  /** Called for each request that was answered, whether or not the answer was usable. */
  onUsage(usage: Usage): void
  /** Tells the operator of a wait, or of a change of model or key. */
  onNotice(text: string): void
}

export interface Decider {
  /** Whether it is sent a picture with every step unless vision is off. */
  readonly alwaysSees: boolean
  /** It asks for the person itself at a sign-in or a CAPTCHA, as every decider without a `check` is taken to. */
  readonly knowsWalls?: true
  /**
   * Rejects with `MalformedReply`, with `NeedsMending`, with another `WheelhouseError` that ends the run, or at once
   * when the signal aborts.
   */
  decide(situation: Situation, options: DecideOptions): Promise<Decision>
  /** A decider without this is taken at its word, and its ending is unconfirmed. Undefined when it gives no verdict. */
  check?(situation: Situation, result: string | undefined, options: DecideOptions): Promise<Verdict | undefined>
}

// What a decider says beside its action is only shown. A flaw in it is no reason to ask again.

export const Reasoning = z.string().trim().catch('')

export const Progress = z.coerce
  .number()
  .catch(0)
  .transform((percent) => Math.min(100, Math.max(0, percent)))
