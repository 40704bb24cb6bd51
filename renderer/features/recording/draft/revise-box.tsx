import type { ReactNode } from 'react'
import { SendBox } from '#renderer/ui/controls/send-box.tsx'
import type { ModelWork } from '#shared/model/drafts'
import { revise, useDraftingModel } from '../revise.ts'

export function ReviseBox({ recordingId, work }: { recordingId: string; work: ModelWork | null }): ReactNode {
  const model = useDraftingModel()
  return (
    <SendBox
      aria-label="Say what should change"
      disabled={!model}
      placeholder={model ? 'Say what should change…' : 'To revise in words, choose a provider’s model in Settings'}
      action="Revise"
      isHeld={work?.status === 'working'}
      onSend={(request) => revise({ recordingId, request })}
    />
  )
}
