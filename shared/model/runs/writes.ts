import { z } from 'zod'

/** One thing that is sent, as the operator would read it off the page. */
export const SentValue = z.object({
  /** The page's own label for it, or else its name in the request. */
  label: z.string(),
  /** For a choice, the words of the option. Secrets and tokens are dots. */
  value: z.string(),
  /** What stands for the choice in the request, if that is not its words. */
  raw: z.string().optional(),
  /** What the run typed, if that is only a part of it. */
  added: z.string().optional(),
  /** It was typed, chosen or emptied since the page came. */
  isChanged: z.literal(true).optional(),
  /** It says nothing to a person: a token, or a field that was empty all along. */
  isFolded: z.literal(true).optional(),
  /** It is the page's own text, such as a row, and may hold a clock. */
  isProse: z.literal(true).optional(),
})
export type SentValue = z.infer<typeof SentValue>

/** The label of a last value, which counts those that were too many to list. */
export const NOT_LISTED = 'Not listed'

/** What a change can put at stake beyond the ordinary, the gravest first. */
export const Stake = z.enum(['pay', 'delete', 'grant', 'publish', 'send'])
export type Stake = z.infer<typeof Stake>

/** What writes of one sort have in common. Approvals and routines remember this, and never values. */
export const WriteKind = z.object({
  /** `WS` for a message on a WebSocket. */
  method: z.string(),
  origin: z.string(),
  /** With `*` for each id. */
  path: z.string(),
  /** A GraphQL or RPC name, a command field, or the name of the submit button. */
  operation: z.string().optional(),
})
export type WriteKind = z.infer<typeof WriteKind>

export const isSameKind = (one: WriteKind, other: WriteKind): boolean =>
  (['method', 'origin', 'path', 'operation'] as const).every((part) => one[part] === other[part])

export const kindInWords = ({ method, path, operation }: Omit<WriteKind, 'origin'>): string =>
  `${method} ${path}${operation ? ` (${operation})` : ''}`

/** How a site answered a write, without any value of that day. */
export const Reply = z.object({
  /** Null for a message on a WebSocket. */
  status: z.int().nullable(),
  /** The path that it redirected to, with `*` for each id. */
  landsOn: z.string().optional(),
  /** The keys of a JSON reply. */
  shape: z.array(z.string()).optional(),
  /** The alerts that the page then showed. */
  alerts: z.array(z.string()).optional(),
  /** What else it then said, such as "Saved". */
  notices: z.array(z.string()).optional(),
})
export type Reply = z.infer<typeof Reply>

/** A write that a routine's step made when it was taught. */
export const TaughtWrite = WriteKind.extend({
  /** Absent for that of the page, so that it holds in every environment. */
  origin: z.string().optional(),
  reply: Reply.optional(),
  /** A replay does not wait for it, as for a draft that is saved while typing. */
  optional: z.literal(true).optional(),
})
export type TaughtWrite = z.infer<typeof TaughtWrite>

/** A write, before anybody has decided on it. */
export const WriteRequest = z.object({
  /** The step that caused it, and that step in words. */
  step: z.int(),
  sentence: z.string(),
  /** The address of the page that sends it. */
  page: z.string(),
  method: z.string(),
  url: z.string(),
  kind: WriteKind,
  /** Those that were changed come first, and those that are folded last. */
  values: z.array(SentValue),
  stake: Stake.optional(),
})
export type WriteRequest = z.infer<typeof WriteRequest>

export const WriteOutcome = z.enum(['accepted', 'refused', 'unknown', 'not_sent'])
export type WriteOutcome = z.infer<typeof WriteOutcome>

export const WriteAnswer = z.object({
  outcome: WriteOutcome,
  /** The HTTP status. */
  status: z.int().nullable(),
  /** Why it does not count as accepted, in a sentence for the operator. */
  reason: z.string().optional(),
  reply: Reply.optional(),
  /** The address that an accepted write redirected to. */
  location: z.string().optional(),
  /** It was refused because the site had signed the run out. */
  isSignedOut: z.literal(true).optional(),
  /** The outcome is what the operator said of it. */
  isOperatorsWord: z.literal(true).optional(),
})
export type WriteAnswer = z.infer<typeof WriteAnswer>

/** A write, and what has come of it so far. One that was sent is `unknown` until it is answered. */
export const Write = WriteRequest.extend({
  /** From 1, within its run. */
  id: z.int(),
  /** The write that only brought the page on which this one confirms it. */
  confirms: z.int().optional(),
  ...WriteAnswer.shape,
})
export type Write = z.infer<typeof Write>

export const mayHaveGoneThrough = ({ outcome }: Write): boolean => outcome === 'accepted' || outcome === 'unknown'
