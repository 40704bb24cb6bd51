// Published as the package's declarations, so it holds only types, and imports nothing but this.
import type { BrowserSession } from '#main/browser/browser-session'

/** Joins the Wheelhouse that owns the data folder, and starts one if there is none. */
export declare function connect(options?: ConnectOptions): Promise<Wheelhouse>

export interface ConnectOptions {
  /** Shown in the window beside this program's runs. */
  name?: string
}

export interface Wheelhouse {
  /** Resolves once the start page is there. */
  openSession(options: SessionOptions): Promise<Session>
  /** Resolves once the run has started. */
  runGoal(options: GoalOptions): Promise<Run>
  runRoutine(name: string, options?: RoutineOptions): Promise<Run>
  /** Resolves to the function that takes it away again. Closing does that too. */
  registerAction<Fields = Record<string, never>>(action: CustomAction<Fields>): Promise<() => void>
  /** Stops this program's sessions and runs. An engine that nothing else needs has ended when it resolves. */
  close(): Promise<void>
}

/** `usage`: the request was wrong. `unavailable`: this machine lacks a browser, a model or a keychain. */
export interface WheelhouseError extends Error {
  readonly kind: 'usage' | 'unavailable' | 'failed'
}

/** A built-in action or a registered one, such as `{ type: 'click', ref: 'e12' }`. */
export interface Action {
  type: string
  [field: string]: unknown
}

export interface BrowserOptions {
  /** The name of a saved login. */
  login?: string
  /**
   * Wait for approval before a change that was neither taught nor allowed, before every step, or never. The default is
   * `ask`, but a session has `all` until it is signed in.
   */
  approve?: 'ask' | 'step' | 'all'
  allowOrigins?: string[]
  allowFiles?: string[]
  browser?: { kind: 'hidden' | 'window' } | { kind: 'attached'; cdpUrl?: string }
}

export interface SessionOptions extends BrowserOptions {
  url: string
  /** The session closes after this long without a request. The default is ten minutes. */
  idleMs?: number
}

export interface Page {
  /** The page as text, as a model reads it, with a ref for each element. */
  observe(): Promise<string>
  /** Resolves to what came of it, and rejects if it could not be done. */
  act(action: Action): Promise<string>
}

/** A run, or a session, as it goes on. */
export interface Activity {
  readonly id: string
  readonly liveViewEndpoint: string
  /** From the first event, whenever it is called. The last is `finished`. */
  events(): AsyncIterable<RunEvent>
  /** Resolves however it ended. */
  ended(): Promise<Ending>
  /** Answers a `needs_approval` event. */
  answerApproval(approvalId: string, approved: boolean): Promise<void>
  handControlTo(driver: 'agent' | 'person'): Promise<void>
  /** Does nothing once it has ended. */
  stop(): Promise<void>
}

export interface Session extends BrowserSession, Activity, Page {
  readonly liveViewEndpoint: string
  /** Also sets `automationEndpoint`. */
  openAutomationEndpoint(): Promise<string>
}

export type Run = Activity

export interface DeciderOptions {
  /** The default is the model in Settings. */
  decider?:
    | { kind: 'endpoint'; baseUrl: string }
    | {
        kind: 'model'
        model: {
          provider: 'anthropic' | 'openai' | 'google' | 'openai-compatible' | 'local'
          name: string
          baseUrl?: string
        }
      }
  /** The default is the provider's usual variable, and then the vault's key. */
  apiKey?: string
  vision?: 'always' | 'auto' | 'off'
  maxSteps?: number
  maxMinutes?: number
  maxCostUsd?: number
  /** At one of those limits the run fails, by default, or waits for the operator to renew the limit. */
  atLimit?: 'fail' | 'ask'
}

export interface RunOptions extends BrowserOptions, DeciderOptions {
  /** The run ends at its first write, which is listed and not sent. */
  rehearse?: boolean
}

export interface GoalOptions extends RunOptions {
  goal: string
  url: string
  /** A JSON Schema. `result` is then JSON text that fits it. */
  resultSchema?: Record<string, unknown>
}

export interface RoutineOptions extends RunOptions {
  /** The values of the routine's inputs. */
  values?: Record<string, string>
  environment?: string
  version?: number
  /** Another start page. */
  url?: string
  /** Whether the decider may look for a target that is not found. */
  heals?: boolean
}

/** Something that is sent, under the page's own label where it has one. Secrets are hidden. */
export interface SentValue {
  label: string
  value: string
}

/** A request that changes something on a site. */
export interface Write {
  step: number
  /** That step in words. */
  sentence: string
  method: string
  url: string
  values: SentValue[]
  /** The HTTP status. */
  status: number | null
  /** A write that is `unknown` may have gone through. */
  outcome: 'accepted' | 'refused' | 'unknown' | 'not_sent'
  /** Why it does not count as accepted. */
  reason?: string
}

export interface Ending {
  status: 'succeeded' | 'failed' | 'stopped'
  /** Whether the ending was checked against the site. Without that, one that succeeded is unconfirmed. */
  verified: boolean
  result: string | null
  error: string | null
  usage: { modelCalls: number; inputTokens: number; cachedTokens: number; outputTokens: number; costUsd: number | null }
  /** The paths of the downloaded files. */
  downloads: string[]
  /** What it changed or tried to, also if it then failed. */
  writes: Write[]
  /** The result's list of objects, or else what the agent collected. Absent when there are none. */
  rows?: Record<string, unknown>[]
}

export type RunEvent =
  | { event: 'started'; runId: string; liveViewEndpoint: string }
  | {
      event: 'step'
      step: number
      action: Action
      ok: boolean
      reasoning: string
      progress: number
      sentence: string
      report: string
    }
  | { event: 'needs_person'; reason: string }
  /** What a routine tells its operator, and what came of a step that filters a list or writes a file. */
  | { event: 'notice'; text: string }
  | {
      event: 'needs_approval'
      approvalId: string
      action: Action
      sentence: string
      reason: string
      values: SentValue[]
    }
  | { event: 'driver'; driver: 'agent' | 'person' }
  | ({ event: 'finished' } & Ending)

type Validation<Value> =
  { readonly value: Value; readonly issues?: undefined } | { readonly issues: readonly { readonly message: string }[] }

/** A Standard Schema that can also give its JSON Schema, as those of Zod 4.2 and later can. */
export interface FieldsSchema<Fields> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Validation<Fields> | Promise<Validation<Fields>>
    readonly jsonSchema: { readonly input: (options: { readonly target: string }) => Record<string, unknown> }
  }
}

export interface ActionContext {
  /** Takes built-in actions, for as long as the handler runs. */
  page: Page
  /** Null when the action was given none. */
  target: { ref: string; role: string; name: string } | null
  url: string
  /** Aborts when the action loses the page, as when the person takes control. */
  signal: AbortSignal
}

export interface CustomAction<Fields> {
  /** Its `type`: lower-case letters, digits and `_`. */
  name: string
  /** For the model: what it does, and when to use it. */
  description: string
  /** The schema of an object. */
  fields?: FieldsSchema<Fields>
  /** Whether it is aimed at an element. The default is `none`. */
  target?: 'required' | 'optional' | 'none'
  /** The action has an effect that no request of the page shows, and so waits for approval before it begins. */
  consequential?: boolean
  /** What it returns is the step's report. What it throws fails the step. */
  handler(fields: Fields, context: ActionContext): Promise<string | void> | string | void
}
