import { VisuallyHidden } from 'radix-ui'
import { type ReactNode, useEffect, useState } from 'react'
import { fragmentOf } from '#shared/route'
import type { RunSummary } from '#shared/runs'
import { needsYou } from '#shared/runs'
import { useEngine } from '../engine/connection.ts'

const isOnScreen = ({ id }: RunSummary): boolean => location.hash === fragmentOf({ screen: 'run', runId: id })

/** Tells a screen reader when a run elsewhere begins to wait. The run on the screen speaks through its control bar. */
export function Announcer(): ReactNode {
  const [words, setWords] = useState('')

  useEffect(
    () =>
      useEngine.subscribe(({ runs }, before) => {
        if (!runs || !before.runs || runs === before.runs) return
        const waited = new Set(before.runs.filter(needsYou).map(({ id }) => id))
        const waiting = runs.filter(needsYou)
        const fresh = waiting.filter((run) => !waited.has(run.id) && !isOnScreen(run))
        // Emptied when a wait ends, since the same words again would not be read out.
        if (fresh.length > 0 || waiting.length < waited.size)
          setWords(fresh.map(({ goal }) => `A run needs you: ${goal}`).join('\n'))
      }),
    [],
  )

  return <VisuallyHidden.Root aria-live="polite">{words}</VisuallyHidden.Root>
}
