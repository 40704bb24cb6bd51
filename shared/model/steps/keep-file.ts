import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { ValueName } from '../values.ts'
import { FileName, Folder } from './files.ts'
import { StepBase, type StepKind } from './kind.ts'

/** Puts a download into a folder under a name, and gives later steps the file. */
export const KeepFileStep = StepBase.extend({
  kind: z.literal('keep_file'),
  /** A `{{value}}` that is a downloaded file. The default is the last download. */
  file: z.string().min(1).max(200).optional(),
  /** The default is the routine's own. */
  folder: Folder.optional(),
  /** Without the extension, which is kept. The default is the name that the site gave it. */
  fileName: FileName.optional(),
  /** It stays among the run's downloads, as one that is only to be uploaded may. */
  stays: z.literal(true).optional(),
  as: ValueName.optional(),
})
export type KeepFileStep = z.infer<typeof KeepFileStep>

export const keepFileKind: StepKind<KeepFileStep> = {
  sentence({ file = 'the download', folder, fileName, stays, as }) {
    if (stays) return `Keep ${file} for later steps${as ? ` as ${quote(as)}` : ''}`
    return `File ${file}${fileName ? ` as ${quote(fileName)}` : ''} in ${folder ? quote(folder) : 'the routine’s folder'}`
  },
  gives: ({ as }) => (as ? { name: as, type: 'file' } : undefined),
}
