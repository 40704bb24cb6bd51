import { z } from 'zod'
import { RawEvent } from '#shared/model/recordings'
import { Scene } from '../network/scene.ts'
import { Gesture } from './gesture.ts'

/** What our code in a page tells the engine unasked. */
export const PageSignal = z.discriminatedUnion('kind', [
  /** The content of a secret field or a row of boxes, after each edit. Null: it has turned out to be no secret. */
  z.object({
    kind: z.literal('secret'),
    id: z.int(),
    value: z.string().nullable(),
    /** When the edit is part of one. A one-time code gives the origin alone, and a form with no username field null. */
    signIn: z
      .object({ origin: z.string(), username: z.string().nullish(), password: z.string().optional() })
      .nullable(),
  }),
  /** A username was typed or sent on, perhaps for a password on the next page. */
  z.object({ kind: z.literal('username'), origin: z.string(), username: z.string() }),
  /** This was typed into a secret field that the page repeats key by key. */
  z.object({ kind: z.literal('echo'), text: z.string() }),
  /** Trusted input arrived. `at` is when the browser made the event, in milliseconds since 1970. */
  z.object({ kind: z.literal('input'), input: z.enum(['pointer', 'key', 'wheel']), at: z.number() }),
  z.object({ kind: z.literal('cursor'), cursor: z.string().regex(/^[a-z-]+$/) }),
  /** The page has put text on the clipboard. */
  z.object({ kind: z.literal('copied'), text: z.string().max(1_000_000) }),
  /** A link has asked for a download, which the browser reports only once the server has answered. */
  z.object({ kind: z.literal('download') }),
  /** See `Sending` and `SocketReply` in in-page/page-world/world-events.ts. */
  z.object({
    kind: z.literal('sending'),
    method: z.string(),
    url: z.string(),
    actedMsAgo: z.number().nullable(),
    message: z.object({ id: z.int(), text: z.string() }).optional(),
    scene: Scene.optional(),
    /** The name of a field that no longer holds what was typed. */
    spoiltField: z.string().nullable().default(null),
    /** The names of the ticks and lists that have been changed. */
    choices: z.array(z.string()).default([]),
  }),
  z.object({
    kind: z.literal('socket_reply'),
    id: z.int(),
    fate: z.enum(['withdrawn', 'lost', 'silence', 'answered']),
    text: z.string().optional(),
  }),
  /** An element awaits probing. */
  z.object({ kind: z.literal('probe') }),
  /** These come only while a recorder runs. `traversal`: the page's own script has gone back or forward. */
  z.object({ kind: z.literal('gesture'), gesture: Gesture }),
  z.object({ kind: z.literal('raw'), event: RawEvent }),
  z.object({ kind: z.literal('traversal') }),
  /** A script has opened this tab, and can close it again. */
  z.object({ kind: z.literal('popup') }),
])
export type PageSignal = z.infer<typeof PageSignal>
