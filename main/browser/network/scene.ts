import { z } from 'zod'

export const SceneField = z.object({
  /** The field's name in the request, if a form sends it. */
  name: z.string(),
  label: z.string(),
  /** Empty for a secret field. */
  value: z.string(),
  /** The chosen options, each as its value and its label. */
  choices: z.array(z.tuple([z.string(), z.string()])).optional(),
  isChanged: z.boolean(),
  isSecret: z.boolean(),
  /** Whether it is an unticked checkbox, which a form does not send. */
  isOff: z.boolean(),
})
export type SceneField = z.infer<typeof SceneField>

/** A toast, a banner or a note beside a field. An `alert` or a `status` does not show whether it is good or bad. */
export const Message = z.object({
  text: z.string(),
  tone: z.enum(['error', 'warning', 'alert', 'status', 'success']),
  /** Whether the message has appeared since the page last sent something. */
  isNew: z.boolean(),
})
export type Message = z.infer<typeof Message>

/**
 * A snapshot of a page at the moment that it sends something. It cannot be taken later, when the page may have gone.
 */
export const Scene = z.object({
  /** The label of the control that was last used. */
  control: z.string(),
  submitter: z.object({ name: z.string(), value: z.string(), words: z.string() }).optional(),
  /** The text of the row that the control is in. */
  row: z.string().optional(),
  isSearch: z.boolean(),
  /** Whether the control turns a list's pages. `perhaps`: only its word says so, and a form's Next has the same. */
  paging: z.enum(['yes', 'perhaps', 'no']),
  /** The stage of signing in, if the form looks like a sign-in form. */
  signIn: z.enum(['username', 'password', 'code']).optional(),
  fields: z.array(SceneField),
  messages: z.array(Message),
})
export type Scene = z.infer<typeof Scene>
