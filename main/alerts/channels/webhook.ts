import { formatFor, type WebhookFormat, type WebhookSettings } from '#shared/model/alerts/webhook'
import type { Channel } from './channel.ts'
import { postJson } from './post-json.ts'
import { discord } from './webhook-forms/discord.ts'
import type { WebhookForm } from './webhook-forms/form.ts'
import { json } from './webhook-forms/json.ts'
import { slack } from './webhook-forms/slack.ts'
import { teams } from './webhook-forms/teams.ts'

const FORMS: Record<WebhookFormat, WebhookForm> = { json, slack, teams, discord }

export const webhookChannel: Channel<WebhookSettings> = {
  async send(destination, alert, signal) {
    const url = new URL(destination.url)
    const form = FORMS[destination.format ?? formatFor(url.host)]
    for (const [name, value] of Object.entries(form.query ?? {})) url.searchParams.set(name, value)
    await postJson({
      url: url.href,
      body: form.body(alert),
      headers: form.headers,
      service: form.service,
      signal,
      explain: (_, reply) => form.advice?.find(([pattern]) => pattern.test(reply))?.[1],
    })
  },
}
