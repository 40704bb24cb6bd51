/** What a backup holds. It is a gzipped tar file, which a passphrase wraps in the format of age. */

import { format } from 'date-fns'
import { z } from 'zod'
import type { Format } from '#main/base/store/document'
import { withoutDraftEnding } from '#main/base/store/files'

/** Named one by one, so that a secret which is kept somewhere new does not get in unnoticed. */
export const BACKED_UP = [
  'approvals.json',
  'backup.json',
  'batches',
  'batches.json',
  'destinations.json',
  'environments.json',
  'files',
  'practice-site.json',
  'recordings',
  'routines',
  'runs',
  'schedules.json',
  'sent-jobs.json',
  'settings.json',
  'spreadsheets.json',
  'triggers',
]
/** The copy of the vault that any computer can open with the backup's passphrase. */
export const PORTABLE_VAULT = 'vault.portable'
export const TOKENS = ['mcp.json', 'server-token.json']
/** The folder for backups that are being uploaded, downloaded or decrypted. It is emptied at each start. */
export const SCRATCH = 'backup.scratch'

export function belongsInBackup(path: string, isEncrypted: boolean): boolean {
  const [top = ''] = path.split(/[\\/]/)
  if (isEncrypted) return [...BACKED_UP, PORTABLE_VAULT, ...TOKENS].includes(top)
  return BACKED_UP.includes(top) && !withoutDraftEnding(path).endsWith('.sealed')
}

const Label = z.object({ wheelhouse: z.string(), writtenAt: z.iso.datetime() })
export const LABEL: Format<z.infer<typeof Label> | null> = { version: 1, schema: Label.nullable(), initial: null }

export const stampOf = (at: Date): string => format(at, 'yyyy-MM-dd-HHmmss')
