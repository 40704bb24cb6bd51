import { z } from 'zod'
import { FoundRuns, RunSearch, RunsOnDisk } from '../model/history.ts'
import { KeepDays } from '../model/settings.ts'
import { BackupPassphrase, Examination, Release, Restore, ResumedWork, UpkeepStatus } from '../model/upkeep.ts'
import { type Contract, done, nothing } from './contract.ts'

export const historyCommands = {
  /** `otherBytes` is the rest of the data folder. */
  'history.diskUse': { input: nothing, output: RunsOnDisk.extend({ otherBytes: z.int() }) },
  /** What would be deleted now, were runs kept for this long. It deletes nothing. */
  'history.previewRetention': { input: z.object({ days: KeepDays }), output: RunsOnDisk },
} as const satisfies Record<string, Contract>

export const historyStreams = {
  /** A page of the runs that match, newest first, now and after each change. */
  'history.search': { input: RunSearch, output: FoundRuns },
} as const satisfies Record<string, Contract>

const path = z.string().min(1).max(4096)
/** With a passphrase, the backup is encrypted and holds the accounts and keys too. */
const newPassphrase = z.object({ passphrase: BackupPassphrase.optional() })
const upload = z.object({ uploadId: z.uuid() })

export const upkeepCommands = {
  /** Starts the browser, and sends the model one tiny request. */
  'doctor.examine': { input: nothing, output: Examination },
  /** Opens the data folder in the file manager of the engine's machine. */
  'upkeep.showDataFolder': { input: nothing, output: done },
  /** Null if there is none, or if this build has no source to ask. */
  'releases.newer': { input: nothing, output: Release.nullable() },
  /** Opens the newer release's page in the browser of the engine's machine. */
  'releases.openPage': { input: nothing, output: done },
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
  'backup.caution': { input: z.object({ about: ResumedWork }), output: z.string().nullable() },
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
