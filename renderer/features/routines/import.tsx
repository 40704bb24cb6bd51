import { FileUp, SquareCode } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FilePicker } from '#renderer/ui/controls/file-picker.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { textOf } from '#renderer/ui/files.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { showRoutine } from '#renderer/ui/navigation.ts'
import { MAX_ROUTINE_FILE_CHARACTERS } from '#shared/commands/routines'
import type { RoutineSummary } from '#shared/model/routines'

async function importFile(file: File): Promise<void> {
  if (file.size > MAX_ROUTINE_FILE_CHARACTERS) throw new Error(`${file.name} is too large to be a routine file.`)
  showRoutine(await callWithVault('routines.import', { text: await textOf(file) }))
}

export function ImportButton(): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  const [importing, start] = useTask()
  return (
    <>
      <Button icon={FileUp} busy={importing} onClick={() => picker.current?.click()}>
        Import…
      </Button>
      <FilePicker ref={picker} accept=".yaml,.yml,.json" onChoose={(file) => start(() => importFile(file))} />
    </>
  )
}

export function ImportNotice({ routine: { notice } }: { routine: RoutineSummary }): ReactNode {
  return (
    notice && (
      <Callout tone="waiting" icon={SquareCode} title="Before its first run">
        {notice}
      </Callout>
    )
  )
}
