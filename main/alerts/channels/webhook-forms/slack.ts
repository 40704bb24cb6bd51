import { inertText, oneLine } from '../inert-text.ts'
import type { WebhookForm } from './form.ts'

const LONGEST_HEADER = 150
const LONGEST_SECTION = 3000

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

function block(type: 'header' | 'section', text: string, limit: number): object[] {
  const shown = inertText(text, limit, { escape })
  // Slack refuses a block that is empty.
  return shown ? [{ type, text: { type: 'plain_text', text: shown, emoji: false } }] : []
}

/** https://docs.slack.dev/messaging/sending-messages-using-incoming-webhooks */
export const slack: WebhookForm = {
  service: 'Slack',
  body: ({ title, text }) => ({
    // For notifications and screen readers, which do not show blocks.
    text: inertText(`${title}\n${text}`, LONGEST_SECTION, { escape }),
    blocks: [...block('header', oneLine(title), LONGEST_HEADER), ...block('section', text, LONGEST_SECTION)],
    mrkdwn: false,
    parse: 'none',
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
  }),
  advice: [
    [
      /no_service|no_active_hooks|no_team|team_disabled|invalid_token/,
      'Slack does not know this webhook. It is mistyped or was removed: copy its address again, or make a new one.',
    ],
    [
      /channel_is_archived|channel_not_found|user_not_found/,
      'The webhook’s channel in Slack is archived or gone. Make a webhook for another channel, and enter its address.',
    ],
    [
      /action_prohibited|posting_to_general_channel_denied/,
      'This webhook may not post in its channel. Ask your Slack admin, or make a webhook for another channel.',
    ],
    [
      /parameter_validation_failed|invalid_workflow_input/,
      'This address starts a Slack workflow. Make an incoming webhook instead, and enter its address.',
    ],
  ],
}
