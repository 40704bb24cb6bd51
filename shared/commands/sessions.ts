import { z } from 'zod'
import { VaultName } from '../model/accounts.ts'
import { Action } from '../model/actions.ts'
import type { ApprovalMode } from '../model/approvals.ts'
import { Size } from '../model/geometry.ts'
import { RunRequest } from '../model/runs.ts'
import { Write, WriteRequest } from '../model/runs/writes.ts'
import { clientsOwn, type Contract, done, run, started } from './contract.ts'

const DAY_MS = 24 * 60 * 60_000

export const Milliseconds = z.int().min(1).max(DAY_MS)

const PictureFormat = z.enum(['png', 'jpeg'])

const sessionRequest = run.extend({
  /** How long to wait while the person drives or is asked something. Null waits for as long as that takes. */
  waitMs: z.int().min(0).max(DAY_MS).nullable().default(0),
  /** How long the page may take. The request then fails, and a step is cut short. */
  timeoutMs: Milliseconds.optional(),
})

export const SessionReply = z.object({
  /** `waiting`: the person drives or is asked something, and the report says what has become of the request. */
  status: z.enum(['done', 'failed', 'waiting']),
  report: z.string(),
  /** Since the last answer: a takeover, the operator's messages, and the end of a step that waited for approval. */
  news: z.array(z.string()),
  /** Null while it waits. */
  page: z.object({ url: z.string(), title: z.string(), observation: z.string() }).nullable(),
  /** The writes that were made or answered since the last reply. */
  writes: z.array(Write),
  /** The writes that wait for the operator's approval. */
  held: z.array(WriteRequest),
})
export type SessionReply = z.infer<typeof SessionReply>

/**
 * If a program names no approval mode, its session asks for nothing while it is signed out, and asks from the moment
 * that it is signed in.
 */
export function approvalOfProgram(
  approve: ApprovalMode | undefined,
  startsSignedIn: boolean,
): Pick<RunRequest, 'approve' | 'asksOnceSignedIn'> {
  if (approve) return { approve }
  return startsSignedIn ? { approve: 'ask' } : { approve: 'all', asksOnceSignedIn: true }
}

/** For a run whose every step comes from a program. Its requests are served in the order in which they came. */
export const sessionCommands = {
  /** Answers once the start page is there, and fails if it cannot be opened. */
  'sessions.open': {
    input: RunRequest.pick({
      url: true,
      browser: true,
      approve: true,
      asksOnceSignedIn: true,
      allowOrigins: true,
      allowFiles: true,
      login: true,
    }).extend({
      client: RunRequest.shape.client.unwrap(),
      /** The session closes after this long without a request. Time that it waits for the person does not count. */
      idleMs: Milliseconds.default(10 * 60_000),
      /** How long the start page may take, once there is a browser. */
      timeoutMs: Milliseconds.optional(),
      endsWithClient: clientsOwn.endsWithClient,
    }),
    output: started.extend({ answer: SessionReply }),
  },
  /** A step that waits for approval goes on waiting after `waitMs`. Any other that has not begun by then is dropped. */
  'sessions.act': {
    input: sessionRequest.extend({
      action: Action,
      reasoning: z.string().trim().max(2000).default(''),
      /** How long its selector has to appear, on top of `timeoutMs`. */
      selectorMs: Milliseconds.optional(),
    }),
    /** `action` is the one that was sent, with its secrets hidden. */
    output: SessionReply.extend({ action: Action }),
  },
  'sessions.observe': { input: sessionRequest, output: SessionReply },
  /** The viewport or the whole page, with secrets painted over. Like the next two, it fails where an act is `waiting`. */
  'sessions.picture': {
    input: sessionRequest.extend({ format: PictureFormat.default('png'), fullPage: z.boolean().default(false) }),
    output: Size.extend({ base64: z.string(), format: PictureFormat }),
  },
  /** Up to 60 of the page's controls, main headings and footers, each as `tag: text`. */
  'sessions.landmarks': { input: sessionRequest, output: z.array(z.string()) },
  /** The page if it scrolls, or else its tallest scroller. */
  'sessions.scroller': { input: sessionRequest, output: z.object({ ref: z.string().nullable() }) },
  /**
   * The first ten since the last call, uncaught exceptions included, and how many there were. Errors during a takeover
   * are left out.
   */
  'sessions.consoleErrors': { input: run, output: z.object({ errors: z.array(z.string()), count: z.int() }) },
  /** Takes back every request that has not reached the page, also one that waits for approval. */
  'sessions.withdraw': { input: run, output: done },
  /** Saves the session's cookies and storage now, and refreshes them when it closes. */
  'sessions.saveLogin': { input: run.extend({ name: VaultName }), output: done },
  /** Does nothing to a session that has ended. */
  'sessions.close': { input: run, output: done },
} as const satisfies Record<string, Contract>
