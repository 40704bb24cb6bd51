import { call } from '#renderer/engine/connection.ts'
import { setDraft, useDrafts } from '#renderer/features/routines/drafts.ts'
import { show } from '#renderer/ui/navigation.ts'
import type { Insertion } from '#shared/commands/recordings'

/** Puts a recording's steps into the routine that they were shown for, as an edit that is still to be saved. */
export async function insertSteps(recordingId: string, { into }: Insertion): Promise<void> {
  if ('routineId' in into) {
    const { version, procedure } = await call('routines.get', { routine: into.routineId })
    const draft = useDrafts.getState()[into.routineId] ?? { base: version, procedure }
    setDraft(into.routineId, {
      ...draft,
      procedure: await call('recordings.insert', { recordingId, procedure: draft.procedure }),
    })
    show({ screen: 'routine', ...into })
  } else {
    await call('recordings.editDraft', { ...into, procedure: await call('recordings.insert', { recordingId }) })
    show({ screen: 'recording', ...into })
  }
  await call('recordings.delete', { recordingId })
}
