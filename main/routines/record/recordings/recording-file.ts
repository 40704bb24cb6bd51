import { join } from 'node:path'
import { z } from 'zod'
import { Document } from '#main/base/store/document'
import { RecordingView } from '#shared/commands/recordings'
import { Draft } from '#shared/model/drafts'
import { Value } from '#shared/model/values'
import { withFieldsEscaped } from '../../upgrade.ts'

const StoredRecording = RecordingView.omit({ id: true, isActive: true, work: true }).extend({
  draft: Draft.nullable(),
  /** Those that the routine had at the slot of its `insertion`. */
  values: z.record(z.string(), Value).optional(),
  /** The one in which its `insertion` was shown. */
  environment: z.string().nullish(),
  /** For the loops that other recordings have added to its draft, the item that each was shown for. */
  addedItems: z.record(z.string(), Value).optional(),
})
export type StoredRecording = z.infer<typeof StoredRecording>
export type RecordingFile = Document<StoredRecording>

export const recordingPath = (folder: string): string => join(folder, 'recording.json')

/** Up to version 2, no step of a draft used the field of a value. */
function upgrade({ draft, ...recording }: StoredRecording): StoredRecording {
  return { ...recording, draft: draft && { ...draft, procedure: withFieldsEscaped(draft.procedure) } }
}

/** A recording counts as cut off until it has ended well, so a crash leaves nothing to mend. */
export function openRecordingFile(folder: string, url = ''): Promise<RecordingFile> {
  const initial: StoredRecording = {
    url,
    createdAt: new Date().toISOString(),
    cutOff: 'Wheelhouse closed while it was recording.',
    moves: [],
    leftOut: [],
    intent: '',
    draft: null,
  }
  return Document.open(recordingPath(folder), { version: 3, schema: StoredRecording, upgrade, initial })
}
