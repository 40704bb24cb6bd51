import { FileDown, FileX } from 'lucide-react'
import type { ReactNode } from 'react'
import { call, useIsAlone } from '#renderer/engine/connection.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt, showError } from '#renderer/ui/feedback/errors.ts'
import type { ViewState } from '#shared/model/view'
import { explain } from '#shared/text/explain'
import { clip } from '#shared/text/format'

const LONGEST_NAME = 24

/** A download leaves the page as it was, so without this a click on a PDF would seem to do nothing. */
export function LastDownload({ runId, downloads }: { runId: string } & Pick<ViewState, 'downloads'>): ReactNode {
  const isAlone = useIsAlone()
  const last = downloads?.at(-1)
  if (!last) return null
  const { name, isWhole, problem } = last
  const state = problem ? 'Not downloaded' : isWhole ? 'Downloaded' : 'Downloading'

  function open(): void {
    if (problem) showError(`${name} could not be downloaded: ${problem}.`)
    else attempt(call('runs.openDownload', { runId, path: name, reveal: false }))
  }

  return (
    <Button
      look="quiet"
      icon={problem ? FileX : FileDown}
      title={problem ? explain(problem) : `Open ${name}`}
      disabled={!problem && (isAlone || !isWhole)}
      onClick={open}
    >
      {state}: {clip(name, LONGEST_NAME)}
    </Button>
  )
}
