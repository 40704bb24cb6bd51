import { useEffect, useState } from 'react'
import { showError } from '../feedback/errors.ts'

/** Work that a button starts: whether it is under way, and a way to start it. */
export function useTask(
  onError: (error: unknown) => void = showError,
): [busy: boolean, start: (work: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false)

  function start(work: () => Promise<unknown>): void {
    if (busy) return
    setBusy(true)
    void work()
      .catch(onError)
      .finally(() => setBusy(false))
  }

  return [busy, start]
}

/** The same for work that may be given up. Starting it again gives up the last, and so does leaving the screen. */
export function useCancellableTask(
  onError: (error: unknown) => void,
): [busy: boolean, start: (work: (signal: AbortSignal) => Promise<unknown>) => void, cancel: () => void] {
  const [underway, setUnderway] = useState<AbortController | null>(null)
  useEffect(() => () => underway?.abort(), [underway])

  function start(work: (signal: AbortSignal) => Promise<unknown>): void {
    const task = new AbortController()
    setUnderway(task)
    void work(task.signal)
      .catch((error: unknown) => task.signal.aborted || onError(error))
      .finally(() => setUnderway((latest) => (latest === task ? null : latest)))
  }

  return [underway !== null, start, () => setUnderway(null)]
}
