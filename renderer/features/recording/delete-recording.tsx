import { Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { show } from '#renderer/ui/navigation.ts'

export function DeleteRecording({ recordingId }: { recordingId: string }): ReactNode {
  const [isAsking, setIsAsking] = useState(false)
  return (
    <>
      <IconButton label="Delete the recording" icon={Trash2} onClick={() => setIsAsking(true)} />
      {isAsking && (
        <Confirm
          title="Delete this recording?"
          action="Delete recording"
          onConfirm={() => call('recordings.delete', { recordingId }).then(() => show({ screen: 'routines' }))}
          onClose={() => setIsAsking(false)}
        >
          Its steps and its pictures are deleted. What you did on the site stays done.
        </Confirm>
      )}
    </>
  )
}
