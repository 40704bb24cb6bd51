import { FileUp } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { MAX_ROUTINE_FILE_CHARACTERS } from '#shared/commands/routines'
import { showRoutine } from '../navigation.ts'
import { Button } from '../ui/button.tsx'
import { FilePicker } from '../ui/file-picker.tsx'
import { textOf } from '../ui/files.ts'
import { useTask } from '../ui/use-task.ts'
import { callWithVault } from '../vault/unlocking.ts'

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
