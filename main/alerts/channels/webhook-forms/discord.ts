import { version } from '../../../../package.json'
import { inertText, oneLine } from '../inert-text.ts'
import type { WebhookForm } from './form.ts'

const LONGEST_MESSAGE = 2000
const LONGEST_TITLE = 300
const SUPPRESS_EMBEDS = 1 << 2

/** The signs of Markdown: those that work anywhere, and those of a heading or a list at the start of a line. */
const escape = (text: string): string => text.replace(/[\\*_~`|[\]<>#]|(?<=^\s*)[-+]|(?<=^\s*\d+)\.(?=\s)/gm, '\\$&')

/** https://discord.com/developers/docs/resources/webhook#execute-webhook */
export const discord: WebhookForm = {
  service: 'Discord',
  // Without it, Discord reports no error for a message that it did not save.
  query: { wait: 'true' },
  // Discord may block a request that does not name its sender in this form.
  headers: { 'user-agent': `DiscordBot (Wheelhouse, ${version})` },
  body({ title, text }) {
    const heading = `**${inertText(oneLine(title), LONGEST_TITLE, { escape })}**\n`
    return {
      content: heading + inertText(text, LONGEST_MESSAGE - heading.length, { escape }),
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
    }
  },
  advice: [
    [
      /"code":\s*(?:10015|50027)\b/,
      'Discord does not know this webhook. It is mistyped or was deleted: copy its address again, or make a new one.',
    ],
    [/"code":\s*220001\b/, 'This webhook belongs to a forum. Make one for a text channel, and enter its address.'],
  ],
}
