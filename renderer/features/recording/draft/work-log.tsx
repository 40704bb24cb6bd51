import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { WorkLog as Log } from '#renderer/features/models/work-log.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import type { ModelWork } from '#shared/model/drafts'

export function WorkLog({ recordingId, work }: { recordingId: string; work: ModelWork }): ReactNode {
  return <Log work={work} onCancel={() => attempt(call('recordings.cancelWork', { recordingId }))} />
}
