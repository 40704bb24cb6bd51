import { z } from 'zod'
import { RoutineKey } from './routines.ts'
import { RunId } from './runs.ts'

export const Finding = z.object({
  subject: z.enum(['Browser', 'Keychain', 'Model', 'Data folder']),
  /** With a `warning`, some things work and others do not. */
  verdict: z.enum(['ok', 'warning', 'problem']),
  words: z.string(),
})
export type Finding = z.infer<typeof Finding>

export const Examination = z.object({
  findings: z.array(Finding),
  /** To attach to a bug. It holds no goal, page, address or secret. */
  report: z.string(),
})
export type Examination = z.infer<typeof Examination>

/** How a backup with a passphrase begins. */
export const ENCRYPTED_START = 'age-encryption.org/'
/** A piece of this size stays within the limit of any request, even in base64. */
export const BACKUP_PIECE_BYTES = 600 * 1024

export const BackupPassphrase = z.string().min(8, 'Use a passphrase of at least 8 characters').max(1000)

export const Restore = z.object({
  /** When its backup was made. */
  writtenAt: z.iso.datetime(),
  /** What protects its accounts and keys on this computer. Null if it has none, and those here stay. */
  vault: z.enum(['keychain', 'passphrase', 'backup_passphrase']).nullable(),
})
export type Restore = z.infer<typeof Restore>

export const LEFT_OUT =
  'Without a passphrase it is not encrypted, and leaves out your accounts, sign-ins, API keys, tokens and the values of secret inputs.'
export const UNKNOWN_SINCE =
  'Wheelhouse does not know what was done after the backup was made. Schedules and other triggers come back paused, and a batch or a run that you take up again may repeat work.'

export function vaultInWords({ vault }: Restore): string {
  if (vault === null) return 'It holds no accounts or keys, so those on this computer stay as they are.'
  const place = {
    keychain: 'They are kept under this computer’s keychain.',
    passphrase: 'They open with the passphrase of this computer’s vault.',
    backup_passphrase: 'This computer has no keychain, so they open with the passphrase of the backup.',
  }
  return `Its accounts and keys take the place of any on this computer. ${place[vault]}`
}

export const UpkeepStatus = z.object({
  /** For each stored file that cannot be read: its name, and what to do about it. */
  damage: z.array(z.string()),
  /** A restore that takes effect when the engine next starts. */
  pendingRestore: Restore.nullable(),
  /** The restore that has just finished, until `backup.dismissRestore` is called. */
  finishedRestore: Restore.nullable(),
})
export type UpkeepStatus = z.infer<typeof UpkeepStatus>

export const Release = z.object({ version: z.string().regex(/^\d+\.\d+\.\d+$/), url: z.url({ protocol: /^https?$/ }) })
export type Release = z.infer<typeof Release>

/** A run or a batch that is about to go on, or a routine that is about to get a batch. */
export const ResumedWork = z.union([
  z.object({ runId: RunId }),
  z.object({ batchId: z.uuid() }),
  z.object({ routine: RoutineKey }),
])
export type ResumedWork = z.infer<typeof ResumedWork>
