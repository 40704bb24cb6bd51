import { GAP, inertText, oneLine } from '../inert-text.ts'
import type { WebhookForm } from './form.ts'

// Teams takes 28 KB, which it counts in UTF-16. These limits keep the whole card below that.
const LONGEST_TITLE = 200
const LONGEST_TEXT = 3600
const MOST_LINES = 40

/** A card fills in `{{DATE(…)}}`, and decodes `&lt;`. */
const escape = (text: string): string => text.replace(/\{(?=\{)|&(?=#?\w+;)/g, `$&${GAP}`)

/** A TextRun, unlike a TextBlock, is not read as Markdown. */
const paragraph = (text: string, style: object = {}): object => ({
  type: 'RichTextBlock',
  spacing: 'Small',
  inlines: [{ type: 'TextRun', text, ...style }],
})

function linesOf(text: string): string[] {
  const lines = inertText(text, LONGEST_TEXT, { escape }).split(/\n+/)
  return [...lines.slice(0, MOST_LINES), lines.slice(MOST_LINES).join('; ')].filter(Boolean)
}

/** An Adaptive Card, for the trigger "When a Teams webhook request is received" of the Workflows app. */
export const teams: WebhookForm = {
  service: 'Teams',
  body: ({ title, text }) => ({
    type: 'message',
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive',
        contentUrl: null,
        content: {
          $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
          type: 'AdaptiveCard',
          version: '1.2',
          body: [
            paragraph(inertText(oneLine(title), LONGEST_TITLE, { escape }), { weight: 'Bolder', size: 'Medium' }),
            ...linesOf(text).map((line) => paragraph(line)),
          ],
        },
      },
    ],
  }),
  advice: [
    [
      /WorkflowTriggerIsNotEnabled|WorkflowNotFound/,
      'The workflow is turned off or was deleted. Turn it on under Workflows in Teams, or make a new one and enter its address.',
    ],
    [
      /DirectApi\w*Authorization/,
      'The workflow asks its callers to sign in. In Teams, set “Who can trigger the flow” to Anyone, and copy its address again.',
    ],
  ],
}
