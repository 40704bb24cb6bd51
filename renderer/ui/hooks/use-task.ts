import { useState } from 'react'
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
