/**
 * A message that is sent in a takeover may hold a password that nobody knows as one before the hand-back. Until then
 * its text is on disk only under the vault, beside the journal.
 */

import { join } from 'node:path'
import { z } from 'zod'
import type { Vault } from '#main/accounts/vault/vault'
import type { Redactor } from '#main/secrets/redactor'
import type { RunEvent } from '#shared/model/runs/events'

const UNREADABLE = '[A message that was sent during a takeover. It cannot be read without the vault.]'

/** By the index of their events. */
const Texts = z.record(z.string(), z.string())

const pathIn = (folder: string): string => join(folder, 'messages.sealed')

export const isSealedMessage = (event: RunEvent): event is Extract<RunEvent, { type: 'message' }> =>
  event.type === 'message' && event.isSealed === true

/** An event as the journal's file holds it. */
export const asStored = (event: RunEvent): RunEvent => (isSealedMessage(event) ? { ...event, text: UNREADABLE } : event)

/** Where the vault cannot be used, they are in memory alone. */
export async function keepMessages(
  folder: string,
  vault: Vault,
  events: RunEvent[],
  redactor: Redactor,
): Promise<void> {
  const texts = events.flatMap((event, index) => (isSealedMessage(event) ? [[index, redactor.text(event.text)]] : []))
  if (texts.length > 0) await vault.writeSealed(pathIn(folder), Object.fromEntries(texts)).catch(() => {})
}

/** Rejects while the vault is locked. */
export async function withMessagesOpened(folder: string, vault: Vault, events: RunEvent[]): Promise<RunEvent[]> {
  if (!events.some(isSealedMessage)) return events
  const texts = await vault.readSealed(pathIn(folder), Texts)
  return events.map((event, index) =>
    isSealedMessage(event) ? { ...event, text: texts?.[index] ?? event.text } : event,
  )
}
