import { FileUp } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { MAX_ROUTINE_FILE_CHARACTERS } from '#shared/routine-commands'
import { call } from '../engine/connection.ts'
import { showRoutine } from '../navigation.ts'
import { Button } from '../ui/button.tsx'
import { useTask } from '../ui/use-task.ts'

async function importFile(file: File): Promise<void> {
  if (file.size > MAX_ROUTINE_FILE_CHARACTERS) throw new Error(`${file.name} is too large to be a routine file.`)
  showRoutine(await call('routines.import', { text: await file.text() }))
}

export function ImportButton(): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  const [importing, start] = useTask()
  return (
    <>
      <Button icon={FileUp} busy={importing} onClick={() => picker.current?.click()}>
        Import…
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".yaml,.yml,.json"
        onChange={({ target }) => {
          const file = target.files?.[0]
          // Or else choosing the same file again would not count as a change.
          target.value = ''
          if (file) start(() => importFile(file))
        }}
      />
    </>
  )
}
