import { type ReactNode, useState } from 'react'
import { checked } from '#renderer/ui/forms/form.tsx'
import { formatFor, type WebhookFormat, WebhookSettings } from '#shared/model/alerts/webhook'
import { DestinationDialog, type Editing } from './destination-dialog.tsx'
import { SecretField } from './secret-field.tsx'

const WORDS: Record<WebhookFormat, { title: string; description: string }> = {
  slack: {
    title: 'Send alerts to Slack',
    description:
      'At api.slack.com/apps, create an app and turn on its Incoming Webhooks. Add one for your channel, and copy its address.',
  },
  teams: {
    title: 'Send alerts to Teams',
    description:
      'In Teams, open your channel’s menu and choose Workflows. Pick the one that sends webhook alerts to a channel, and copy its address.',
  },
  discord: {
    title: 'Send alerts to Discord',
    description: 'In Discord, edit your channel and go to Integrations, then Webhooks. Make one, and copy its address.',
  },
  json: {
    title: 'Send alerts to another program',
    description:
      'Zapier, Make, n8n and others give you an address called a webhook. Each alert is posted to it as JSON.',
  },
}

export function WebhookDialog({ format, ...editing }: Editing & { format: WebhookFormat }): ReactNode {
  const [typed, setTyped] = useState('')

  function read(): Record<string, unknown> {
    if (!typed && !editing.isNew) return {}
    if (!typed) throw new Error('Paste the webhook’s address first.')
    const { kind, url } = checked(WebhookSettings, { kind: 'webhook', url: typed })
    // An address of a known service takes only that service's form, whichever was chosen.
    const known = formatFor(new URL(url).host)
    return { kind, url, format: known === 'json' ? format : known }
  }

  return (
    <DestinationDialog {...editing} {...WORDS[format]} read={read}>
      <SecretField
        label="Webhook address"
        hint="Whoever has it can post there, so it is kept like a password."
        isSaved={!editing.isNew}
        value={typed}
        onChange={setTyped}
      />
    </DestinationDialog>
  )
}
