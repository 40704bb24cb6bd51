import { z } from 'zod'
import { WebAddress } from '../../text/address.ts'

export const WebhookFormat = z.enum(['json', 'slack', 'teams', 'discord'])
export type WebhookFormat = z.infer<typeof WebhookFormat>

export const WebhookSettings = z.object({
  kind: z.literal('webhook'),
  url: WebAddress,
  /** Without one, it follows from the address's host. */
  format: WebhookFormat.optional(),
})
export type WebhookSettings = z.infer<typeof WebhookSettings>
