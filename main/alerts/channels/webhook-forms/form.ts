import type { Alert } from '#shared/model/alerts'

/** How one service wants an alert. */
export interface WebhookForm {
  /** As a sentence begins with it. */
  service: string
  body(alert: Alert): unknown
  /** Added to the address. */
  query?: Record<string, string>
  headers?: Record<string, string>
  /** What to change, by what the service's reply holds. */
  advice?: [reply: RegExp, sentence: string][]
}
