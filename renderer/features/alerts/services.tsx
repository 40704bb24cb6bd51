import { Hash, type LucideIcon, Mail, MessageCircle, Smartphone, Users, Webhook } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ShownSettings } from '#shared/model/alerts'
import { formatFor, type WebhookFormat } from '#shared/model/alerts/webhook'
import type { Editing } from './destination-dialog.tsx'
import { EmailDialog } from './email-dialog.tsx'
import { NtfyDialog } from './ntfy-dialog.tsx'
import { WebhookDialog } from './webhook-dialog.tsx'

/** What you can choose to send alerts to. */
export interface Service {
  label: string
  icon: LucideIcon
  /** Suggested for a new destination. */
  name: string
  dialog: (editing: Editing, saved?: ShownSettings) => ReactNode
}

const webhook = (format: WebhookFormat, label: string, icon: LucideIcon, name: string = format): Service => ({
  label,
  icon,
  name,
  dialog: (editing) => <WebhookDialog {...editing} format={format} />,
})

export const SERVICES = {
  ntfy: {
    label: 'Your phone (ntfy)',
    icon: Smartphone,
    name: 'phone',
    dialog: (editing, saved) => <NtfyDialog {...editing} saved={saved?.kind === 'ntfy' ? saved : undefined} />,
  },
  email: {
    label: 'E-mail',
    icon: Mail,
    name: 'e-mail',
    dialog: (editing, saved) => <EmailDialog {...editing} saved={saved?.kind === 'email' ? saved : undefined} />,
  },
  slack: webhook('slack', 'Slack', Hash),
  teams: webhook('teams', 'Teams', Users),
  discord: webhook('discord', 'Discord', MessageCircle),
  json: webhook('json', 'Another program', Webhook, 'webhook'),
} satisfies Record<string, Service>

/** A destination's service, and where in it the alerts go. */
export function describe(settings: ShownSettings): { service: Service; place: string } {
  if (settings.kind === 'email') return { service: SERVICES.email, place: settings.to.join(', ') }
  if (settings.kind === 'webhook')
    return { service: SERVICES[settings.format ?? formatFor(settings.host)], place: settings.host }
  const { host } = new URL(settings.server)
  return { service: SERVICES.ntfy, place: settings.takesAnswers ? `${host}, with Approve and Reject` : host }
}
