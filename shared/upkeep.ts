import { z } from 'zod'
import { type Contract, nothing } from './contract.ts'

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

export const UpkeepStatus = z.object({
  /** For each stored file that cannot be read: its name, and the way out. */
  damage: z.array(z.string()),
})
export type UpkeepStatus = z.infer<typeof UpkeepStatus>

const path = z.string().min(1).max(4096)

export const upkeepCommands = {
  /** Starts the browser, and sends the model one tiny request. */
  'doctor.examine': { input: nothing, output: Examination },
  /** Writes a new file into this folder of the engine's machine. Refused while a run is under way. */
  'backup.write': { input: z.object({ folder: path }), output: z.object({ file: z.string() }), unredacted: true },
  /** Unpacks and checks a backup, which takes the place of the present data when the engine next starts. */
  'backup.restore': { input: z.object({ file: path }), output: z.object({ writtenAt: z.iso.datetime() }) },
} as const satisfies Record<string, Contract>

export const upkeepStreams = {
  'upkeep.status': { input: nothing, output: UpkeepStatus },
} as const satisfies Record<string, Contract>
