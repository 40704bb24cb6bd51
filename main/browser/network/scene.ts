import { z } from 'zod'

export const SceneField = z.object({
  /** In the request, if a form sends it. */
  name: z.string(),
  label: z.string(),
  /** Empty for a secret one. */
  value: z.string(),
  /** What is chosen in it: each option's value, and its words. */
  choices: z.array(z.tuple([z.string(), z.string()])).optional(),
  isChanged: z.boolean(),
  isSecret: z.boolean(),
  /** A box without a tick, which a form leaves out. */
  isOff: z.boolean(),
})
export type SceneField = z.infer<typeof SceneField>

/** A toast, a banner or a note beside a field. An `alert` or a `status` does not show whether it is good or bad. */
export const Message = z.object({
  text: z.string(),
  tone: z.enum(['error', 'warning', 'alert', 'status', 'success']),
  /** The page has drawn it since it last sent something. */
  isNew: z.boolean(),
})
export type Message = z.infer<typeof Message>

/** What a page shows at the moment that it sends something. It cannot be asked later, when it may be on its way out. */
export const Scene = z.object({
  /** The words on the control that was last worked. */
  control: z.string(),
  submitter: z.object({ name: z.string(), value: z.string(), words: z.string() }).optional(),
  /** The text of the row that the control is in. */
  row: z.string().optional(),
  isSearch: z.boolean(),
  /** What its form asks for, if that has the shape of a sign-in. */
  signIn: z.enum(['username', 'password', 'code']).optional(),
  fields: z.array(SceneField),
  messages: z.array(Message),
})
export type Scene = z.infer<typeof Scene>
