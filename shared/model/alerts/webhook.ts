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

const HOSTS: [WebhookFormat, RegExp][] = [
  ['slack', /^hooks\.slack(?:-gov)?\.com$/],
  ['teams', /\.(?:logic\.azure|api\.powerplatform|webhook\.office)\.com$/],
  // The clouds for the US government and for China.
  [
    'teams',
    /\.(?:logic\.azure\.(?:us|cn)|powerplatform\.(?:microsoft\.us|partner\.microsoftonline\.cn)|api\.appsplatform\.us)$/,
  ],
  ['discord', /(?:^|\.)discord(?:app)?\.com$/],
]

/** The form that a host, with or without its port, is known to want. */
export const formatFor = (host: string): WebhookFormat =>
  HOSTS.find(([, pattern]) => pattern.test(host.replace(/:\d+$/, '')))?.[0] ?? 'json'
