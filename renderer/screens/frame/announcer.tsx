import { VisuallyHidden } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { statusOf } from '#renderer/features/run-status/statuses.ts'
import { fragmentOf } from '#shared/model/route'
import { isOver, needsYou, type RunSummary } from '#shared/model/runs'
import { notesOf } from '#shared/model/runs/run-facts'

const isOnScreen = ({ id }: RunSummary): boolean => location.hash === fragmentOf({ screen: 'run', runId: id })

function endingInWords(run: RunSummary): string {
  return [`${statusOf(run).label}: ${run.goal}`, ...notesOf(run).map(({ text }) => text)].join('. ')
}

/**
 * Tells a screen reader when a run elsewhere begins to wait, and how it ends. The run on the screen speaks through its
 * control bar, and a batch through its tally.
 */
export function Announcer(): ReactNode {
  const [words, setWords] = useState('')

  useEffect(
    () =>
      useEngine.subscribe(({ runs }, before) => {
        if (!runs || !before.runs || runs === before.runs) return
        const waited = new Set(before.runs.filter(needsYou).map(({ id }) => id))
        const wasOpen = new Set(before.runs.filter(({ status }) => !isOver(status)).map(({ id }) => id))
        const elsewhere = runs.filter((run) => !isOnScreen(run))
        const news = [
          ...elsewhere
            .filter((run) => needsYou(run) && !waited.has(run.id))
            .map(({ goal }) => `A run needs you: ${goal}`),
          ...elsewhere
            .filter((run) => isOver(run.status) && wasOpen.has(run.id) && run.startedBy !== 'batch')
            .map(endingInWords),
        ]
        // Emptied when a wait ends, since the same words again would not be read out.
        if (news.length > 0 || runs.filter(needsYou).length < waited.size) setWords(news.join('\n'))
      }),
    [],
  )

  return <VisuallyHidden.Root aria-live="polite">{words}</VisuallyHidden.Root>
}
