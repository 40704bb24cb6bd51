import { z } from 'zod'
import { Action } from '#shared/model/actions'
import { DeclinedPrompt } from '#shared/model/declined-prompts'
import { Description } from '#shared/model/descriptions'
import { Box } from '#shared/model/geometry'
import { Move, RawEvent, SecretField } from '#shared/model/recordings'
import { REFORMATS } from '#shared/text/alterations'
import { Scene } from '../network/scene.ts'

/** What the person does in one document while a recorder runs. It is sent as it begins, and again as it takes shape. */
export const Gesture = z.object({
  id: z.int(),
  /** When it began, in milliseconds since 1970. */
  at: z.number(),
  /** Null if the gesture turned out to do nothing, or has done nothing yet. */
  action: Action.nullable(),
  /** Its element, or all the boxes of a row that share a secret. */
  elements: z.array(z.int()),
  target: Description.optional(),
  to: Description.optional(),
  /** In the document's own viewport. */
  box: Box.optional(),
  on: z.boolean().optional(),
  ...Move.pick({ serial: true, meant: true, held: true, edited: true }).shape,
  /** How the field has reformatted the typed text so far. */
  reformats: z.array(z.enum(REFORMATS)).optional(),
  /** Which part of a sign-in was typed, as far as this one page can tell. */
  entry: SecretField.optional(),
  warning: z.string().optional(),
  isUnderWay: z.boolean(),
  /** A secret is being entered, or what may yet turn out to be one. */
  isDelicate: z.boolean().optional(),
  /**
   * The gesture absorbs the move before it: the first click of a double click, or the click that opened a file chooser.
   */
  completesLast: z.boolean().optional(),
  /** The gesture replaces an earlier choice in the same select. */
  replaces: z.boolean().optional(),
  /** A Tab that does no more than leave a field. */
  onlyLeavesField: z.boolean().optional(),
})
export type Gesture = z.infer<typeof Gesture>

/** What our code in a page tells the engine unasked. */
export const PageSignal = z.discriminatedUnion('kind', [
  /** The content of a secret field or a row of boxes, after each edit. Null: it has turned out to be no secret. */
  z.object({
    kind: z.literal('secret'),
    id: z.int(),
    value: z.string().nullable(),
    /**
     * Set when the edit is part of a sign-in. A one-time code gives only the origin. `username` is null if the form has
     * no such field.
     */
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
  /** The page has asked for a prompt of the browser's own, and was told no. */
  z.object({ kind: z.literal('declined'), prompt: DeclinedPrompt }),
  /** The page has called `print()`, and this is a copy of it. */
  z.object({ kind: z.literal('print'), title: z.string(), html: z.string() }),
  /** See `Sending` and `SocketReply` in in-page/page-world/world-events.ts. */
  z.object({
    kind: z.literal('sending'),
    method: z.string(),
    url: z.string(),
    actedMsAgo: z.number().nullable(),
    /** By the browser's clock. A worker does not say. */
    sentAt: z.number().optional(),
    message: z.object({ id: z.int(), text: z.string() }).optional(),
    scene: Scene.optional(),
    /** The name of a field that no longer holds what was typed. */
    spoiltField: z.string().nullable().default(null),
    /** The names of the checkboxes, radio buttons and selects that have been changed. */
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
