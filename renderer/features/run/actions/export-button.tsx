import { FileDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { saveFile } from '#renderer/ui/files.ts'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { reportOf } from '#shared/text/run-report'

export function ExportButton({ runId }: { runId: string }): ReactNode {
  const client = useEngine((engine) => engine.client)
  const [busy, start] = useTask()
  if (!client) return null
  const save = (): Promise<void> => reportOf(client, runId).then(({ fileName, text }) => saveFile(fileName, text))
  return (
    <Button
      command="exportRun"
      icon={FileDown}
      busy={busy}
      data-minor
      aria-label="Export"
      title="Save it as one HTML file, with its pictures"
      onClick={() => start(save)}
    >
      Export
    </Button>
  )
}
