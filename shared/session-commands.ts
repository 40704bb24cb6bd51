import { z } from 'zod'
import { Action } from './actions.ts'
import { clientsOwn, type Contract, done, run, started } from './contract.ts'
import { RunRequest } from './runs.ts'
import { VaultName } from './vault.ts'

const DAY_MS = 24 * 60 * 60_000

/** How long to wait while the person drives or is asked something. Null waits for as long as that takes. */
const patiently = run.extend({ waitMs: z.int().min(0).max(DAY_MS).nullable().default(0) })

export const SessionAnswer = z.object({
  /** `waiting`: the person drives or is asked something, and the report says what has become of the request. */
  status: z.enum(['done', 'failed', 'waiting']),
  report: z.string(),
  /** Since the last answer: a takeover, the operator's messages, and the end of a step that waited for approval. */
  news: z.array(z.string()),
  /** Null while it waits. */
  page: z.object({ url: z.string(), title: z.string(), observation: z.string() }).nullable(),
})
export type SessionAnswer = z.infer<typeof SessionAnswer>

/** For a run whose every step comes from a program. Its requests are served in the order in which they came. */
export const sessionCommands = {
  /** Answers once the start page is there, and fails if it cannot be opened. */
  'sessions.open': {
    input: RunRequest.pick({
      url: true,
      browser: true,
      approve: true,
      allowOrigins: true,
      allowFiles: true,
      login: true,
    }).extend({
      client: RunRequest.shape.client.unwrap(),
      /** It closes after this long without a request. Time that it waits for the person does not count. */
      idleMs: z
        .int()
        .min(1)
        .max(DAY_MS)
        .default(10 * 60_000),
      endsWithClient: clientsOwn.endsWithClient,
    }),
    output: started.extend({ answer: SessionAnswer }),
  },
  /** A step that waits for approval goes on waiting after `waitMs`. Any other that has not begun by then is dropped. */
  'sessions.act': {
    input: patiently.extend({ action: Action, reasoning: z.string().trim().max(2000).default('') }),
    output: SessionAnswer,
  },
  'sessions.observe': { input: patiently, output: SessionAnswer },
  /** Takes back every request that has not reached the page, also one that waits for approval. */
  'sessions.withdraw': { input: run, output: done },
  /** Saves the session's cookies and storage now, and refreshes them when it closes. */
  'sessions.saveLogin': { input: run.extend({ name: VaultName }), output: done },
  /** Does nothing to one that has ended. */
  'sessions.close': { input: run, output: done },
} as const satisfies Record<string, Contract>
