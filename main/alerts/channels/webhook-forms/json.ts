import type { WebhookForm } from './form.ts'

/** A program reads this one, so its texts are exactly as they were. By `id` it can tell an alert that it has had. */
export const json: WebhookForm = {
  service: 'The webhook',
  body: ({ event, runId, routine, title, text, id, at, routineId }) => ({
    event,
    runId,
    routine,
    text: `${title}\n${text}`.trim(),
    title,
    id,
    at,
    routineId,
  }),
}
