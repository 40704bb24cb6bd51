import { z } from 'zod'
import { type Contract, done, nothing, run } from '../commands/contract.ts'
import { RoutineKey } from './routines.ts'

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
/** In base64, it stays within the size of any request. */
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
  'Wheelhouse does not know what was done after the backup was made. Schedules come back paused, and a batch or a run that you take up again may repeat work.'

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
  /** For each stored file that cannot be read: its name, and the way out. */
  damage: z.array(z.string()),
  /** It takes effect when the engine next starts. */
  pendingRestore: Restore.nullable(),
  /** Until `backup.dismissRestore`. */
  finishedRestore: Restore.nullable(),
})
export type UpkeepStatus = z.infer<typeof UpkeepStatus>

/** A run or a batch that is about to go on, or a routine that is about to get a batch. */
export const Work = z.union([run, z.object({ batchId: z.uuid() }), z.object({ routine: RoutineKey })])
export type Work = z.infer<typeof Work>

const path = z.string().min(1).max(4096)
/** With one, the backup is encrypted and holds the accounts and keys too. */
const newPassphrase = z.object({ passphrase: BackupPassphrase.optional() })
const upload = z.object({ uploadId: z.uuid() })

export const upkeepCommands = {
  /** Starts the browser, and sends the model one tiny request. */
  'doctor.examine': { input: nothing, output: Examination },
  /** Opens the data folder in the file manager of the engine's machine. */
  'upkeep.showDataFolder': { input: nothing, output: done },
  /** Writes a new file into this folder of the engine's machine. Refused while a run is under way. */
  'backup.write': {
    input: newPassphrase.extend({ folder: path }),
    output: z.object({ file: z.string() }),
    unredacted: true,
  },
  /** Adds the next piece to a file for `backup.restore`. The client makes up the id. */
  'backup.upload': {
    input: upload.extend({ offset: z.int().min(0), base64: z.base64() }),
    output: z.object({ file: z.string() }),
    unredacted: true,
  },
  'backup.dropUpload': { input: upload, output: done },
  /** Unpacks and checks a backup, which takes the place of the present data when the engine next starts. */
  'backup.restore': {
    input: z.object({ file: path, passphrase: z.string().max(1000).optional() }),
    output: Restore,
    unredacted: true,
  },
  /** Says whether one was waiting. */
  'backup.cancelRestore': { input: nothing, output: z.boolean() },
  /** A warning, if a restore may have made Wheelhouse forget a part of this work. */
  'backup.caution': { input: z.object({ about: Work }), output: z.string().nullable() },
  'backup.dismissRestore': { input: nothing, output: done },
} as const satisfies Record<string, Contract>

export const upkeepStreams = {
  'upkeep.status': { input: nothing, output: UpkeepStatus, unredacted: true },
  /** A new backup, piece by piece. `bytes` is the size of the whole. */
  'backup.download': {
    input: newPassphrase,
    output: z.object({ fileName: z.string(), bytes: z.int(), base64: z.string() }),
    unredacted: true,
  },
} as const satisfies Record<string, Contract>
