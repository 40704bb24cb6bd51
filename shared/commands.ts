import { z } from 'zod'
import { RunEvent } from './events.ts'
import { RunId, RunRequest, RunSummary } from './runs.ts'
import { ModelChoice, Provider, Settings } from './settings.ts'
import { PersonInput, ViewFrame, ViewState } from './view.ts'

interface Contract {
  input: z.ZodType
  output: z.ZodType
  /** What a run's own live view address may use, on that run alone. Everything else needs the engine's token. */
  inLiveView?: true
}

const nothing = z.object({})
const done = z.null()
const run = z.object({ runId: RunId })
const words = z.string().trim().max(20_000)
const started = z.object({ runId: RunId, liveViewEndpoint: z.string() })

/** Every request that the engine answers. The window, the live view and the command line all go through these. */
export const commands = {
  'app.info': {
    input: nothing,
    output: z.object({
      version: z.string(),
      /** The one run that this connection may see, or null when it may see all. */
      onlyRunId: RunId.nullable(),
      /** What to install, when no browser was found. */
      browserProblem: z.string().nullable(),
    }),
    inLiveView: true,
  },
  /** Starts the browser ahead of a run that is about to be asked for. */
  'browser.warm': { input: nothing, output: done },
  /** Keeps an engine that a command started from ending while this connection is open. Refused once it is ending. */
  'engine.hold': { input: nothing, output: done },
  /** Gives up the hold, once the run that this connection started is over, and says whether the engine now ends. */
  'engine.release': { input: nothing, output: z.object({ ending: z.boolean() }) },

  'runs.start': {
    input: RunRequest.extend({
      /** Used for this run instead of the keychain's, and never kept. */
      apiKey: z.string().optional(),
      /** The run is interrupted if this connection closes before it ends. */
      endsWithClient: z.boolean().default(false),
    }),
    output: started,
  },
  'runs.startTour': { input: nothing, output: started },
  'runs.again': { input: run, output: started },
  /** Newest first. */
  'runs.list': { input: nothing, output: z.array(RunSummary) },
  /** Refused until the run has finished. */
  'runs.delete': { input: run, output: done },
  'runs.picture': {
    input: run.extend({ step: z.int().min(0) }),
    output: z.object({ base64: z.string() }),
    inLiveView: true,
  },
  /** Answers once the agent's step has unwound and input is accepted. */
  'runs.takeControl': { input: run, output: done, inLiveView: true },
  'runs.handBack': { input: run.extend({ note: words.optional() }), output: done, inLiveView: true },
  /** Reaches the agent with its next decision, and answers it if it was asking. */
  'runs.message': { input: run.extend({ text: words.min(1) }), output: done, inLiveView: true },
  'runs.pause': { input: run, output: done, inLiveView: true },
  'runs.resume': { input: run, output: done, inLiveView: true },
  'runs.stop': { input: run, output: done, inLiveView: true },
  'runs.answerApproval': {
    input: run.extend({ step: z.int(), approved: z.boolean(), note: words.optional() }),
    output: done,
    inLiveView: true,
  },
  /** Reopens a waiting run in a visible browser window, at the same address and with its cookies. */
  'runs.useRealWindow': { input: run, output: done, inLiveView: true },
  /** A CDP WebSocket to the run's tabs, for Playwright's `connectOverCDP` and the like. */
  'runs.openAutomationEndpoint': { input: run, output: z.object({ automationEndpoint: z.string() }) },
  /** Opens one of the run's downloads, or shows it in its folder, on the engine's machine. */
  'runs.openDownload': { input: run.extend({ path: z.string(), reveal: z.boolean() }), output: done, inLiveView: true },

  /** Applied in the order sent, so a client need not wait for one answer before it sends the next. */
  'view.input': { input: run.extend({ input: PersonInput }), output: done, inLiveView: true },
  /** Copies or cuts the page's selection, and returns it for the person's own clipboard. */
  'view.copy': { input: run.extend({ cut: z.boolean() }), output: z.object({ text: z.string() }), inLiveView: true },

  'settings.get': { input: nothing, output: Settings },
  'settings.update': { input: Settings.partial(), output: Settings },
  'settings.hasApiKey': { input: z.object({ provider: Provider }), output: z.boolean() },
  /** Null removes the key. */
  'settings.setApiKey': {
    input: z.object({ provider: Provider, apiKey: z.string().trim().min(1).nullable() }),
    output: done,
  },
  /** Asks the model for one tool call, and fails with the reason if it cannot make one. */
  'settings.testModel': { input: z.object({ model: ModelChoice, apiKey: z.string().optional() }), output: done },
} as const satisfies Record<string, Contract>

/** Everything that a client can follow. Items are pulled one by one, so a slow client holds up nobody. */
export const streams = {
  /** The whole list, now and after each change. */
  'runs.watchList': { input: nothing, output: z.array(RunSummary) },
  /** A run's events from its first, in batches. It ends after the state `finished`, which is always last. */
  'runs.events': { input: run, output: z.array(RunEvent), inLiveView: true },
  /** The newest frame, skipping those that the client was too slow for. It ends with the run. */
  'view.frames': { input: run, output: ViewFrame, inLiveView: true },
  'view.state': { input: run, output: ViewState, inLiveView: true },
} as const satisfies Record<string, Contract>

export type CommandName = keyof typeof commands
export type StreamName = keyof typeof streams
type Contracts = typeof commands & typeof streams

/** What a client sends. */
export type InputOf<Name extends keyof Contracts> = z.input<Contracts[Name]['input']>
/** What a handler gets, with defaults filled in. */
export type ParsedInputOf<Name extends keyof Contracts> = z.output<Contracts[Name]['input']>
export type OutputOf<Name extends keyof Contracts> = z.output<Contracts[Name]['output']>
