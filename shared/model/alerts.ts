import { z } from 'zod'
import { VaultName } from './accounts.ts'
import { EmailSettings } from './alerts/email.ts'
import { NtfySettings } from './alerts/ntfy.ts'
import { WebhookSettings } from './alerts/webhook.ts'
import { RoutineId } from './routines.ts'
import { RunId } from './runs.ts'

export const AlertEvent = z.enum(['needs_person', 'needs_approval', 'failed', 'finished', 'notice'])
export type AlertEvent = z.infer<typeof AlertEvent>

export const AlertFile = z.object({ name: z.string(), path: z.string() })
export type AlertFile = z.infer<typeof AlertFile>

/** What you are told. It has passed the redactor, but its texts may quote a page. */
export const Alert = z.object({
  /** The same at every attempt to deliver it. */
  id: z.uuid(),
  at: z.iso.datetime(),
  event: AlertEvent,
  runId: RunId.nullable(),
  routineId: RoutineId.nullable(),
  /** The routine's name. */
  routine: z.string().nullable(),
  /** One line. */
  title: z.string(),
  text: z.string(),
  /** Of the question that `runs.answerApproval` answers. */
  approvalId: z.uuid().optional(),
  /** When the run stops, if its question has no answer by then. */
  waitsUntil: z.iso.datetime().optional(),
  /** Copies of its results, for a destination that has asked for them. */
  files: z.array(AlertFile).default([]),
})
export type Alert = z.infer<typeof Alert>

export const DestinationName = VaultName

/** How to reach a destination, with its secrets. */
export const DestinationSettings = z.discriminatedUnion('kind', [EmailSettings, WebhookSettings, NtfySettings])
export type DestinationSettings = z.infer<typeof DestinationSettings>
export type DestinationKind = DestinationSettings['kind']

/** The settings, of any kind, that are kept under the vault and never shown again. */
export const SECRET_SETTINGS = ['url', 'password', 'topic', 'token'] as const

/** Without the secrets. */
export const ShownSettings = z.discriminatedUnion('kind', [
  z.object(EmailSettings.shape).omit({ password: true }),
  z.object(WebhookSettings.shape).omit({ url: true }).extend({ host: z.string() }),
  z.object(NtfySettings.shape).omit({ topic: true, token: true }),
])
export type ShownSettings = z.infer<typeof ShownSettings>

/** Where alerts go, as lists show it. */
export const Destination = z.object({
  name: DestinationName,
  settings: ShownSettings,
  /** This computer had no keychain and no passphrase, so only the file's permissions protect its address. */
  isUnprotected: z.boolean(),
  /** How many alerts wait to be sent to it. */
  waiting: z.int(),
  lastSentAt: z.iso.datetime().nullable(),
  /** Why the last attempt failed, and what to change. Null once one has succeeded. */
  problem: z.object({ text: z.string(), since: z.iso.datetime() }).nullable(),
})
export type Destination = z.infer<typeof Destination>
