import { ActionError } from '#main/browser/errors'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Redactor } from '#main/secrets/redactor'

/** Tells the redactor what the secret fields of the current tab hold, whoever put it there. */
export async function learnSecrets(turn: Turn): Promise<void> {
  try {
    for (const document of await shownDocuments(turn))
      for (const secret of await turn.ask(document, 'secretValues')) turn.workspace.redactor.add(secret)
  } catch (error) {
    if (!(error instanceof ActionError)) throw error
  }
}

/** Unlike our own records, a script's values have no field that is safe, and their keys are text too. */
export function redacted(value: unknown, redactor: Redactor): unknown {
  if (typeof value === 'string') return redactor.text(value)
  if (Array.isArray(value)) return value.map((each) => redacted(each, redactor))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [redactor.text(key), redacted(each, redactor)]))
}
