import { useEffect, useState } from 'react'
import { create } from 'zustand'
import { useEngine } from '#renderer/engine/connection.ts'
import { useFollow } from '#renderer/engine/use-stream.ts'
import { showError } from '#renderer/ui/feedback/errors.ts'
import { fold, type Run } from './fold.ts'

const LOOK_AGAIN_MS = 3000
/** A longer run opens with its last steps, and the others are fetched when they are wanted. */
export const STEPS_AT_FIRST = 100

/** Of the one run that is on the screen. */
const useWantsAllSteps = create(() => false)

export function fetchAllSteps(): void {
  useWantsAllSteps.setState(true, true)
}

/** Changes when an interrupted run, whose stream of events has ended, may have been resumed from anywhere. */
function useRevival(runId: string, run: Run | null): string {
  const interrupted = run?.state.phase === 'finished' && run.state.status === 'interrupted'
  const hasList = useEngine((engine) => engine.runs !== null)
  const listed = useEngine((engine) => engine.runs?.find(({ id }) => id === runId)?.status)
  const [looks, setLooks] = useState(0)
  // A run's own live view has no list of runs to tell it, and the list lacks some of the fleet's jobs.
  const mustLook = interrupted && listed === undefined && (!hasList || run.spec.fleet !== undefined)

  useEffect(() => {
    if (!mustLook) return undefined
    const timer = setInterval(() => setLooks((count) => count + 1), LOOK_AGAIN_MS)
    return () => clearInterval(timer)
  }, [mustLook])

  return `${interrupted ? listed : ''} ${looks}`
}

/** Follows a run's events. Each new stream replays them from `created`, which starts the fold afresh. */
export function useRun(runId: string): { run: Run | null; error: string | null } {
  const [run, setRun] = useState<Run | null>(null)
  const [error, setError] = useState<string | null>(null)
  const revival = useRevival(runId, run)
  const lastSteps = useWantsAllSteps() ? undefined : STEPS_AT_FIRST

  useEffect(() => () => useWantsAllSteps.setState(false, true), [])

  function onError(message: string): void {
    setError(message)
    // A lost connection has its own notice. After any other failure, the screen would just stand still.
    if (run && useEngine.getState().client?.isClosed === false) showError(`This run is no longer followed. ${message}`)
  }

  useFollow('runs.events', { runId, lastSteps }, (events) => setRun((before) => events.reduce(fold, before)), {
    onError,
    revision: revival,
  })

  return { run, error }
}
