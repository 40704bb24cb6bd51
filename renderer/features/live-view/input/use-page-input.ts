import { useMemo } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { showError } from '#renderer/ui/feedback/errors.ts'
import type { PersonInput } from '#shared/model/view'
import { InputQueue } from './input-queue.ts'

/** Some of these arrive just after a hand-back or a closed tab. They are then refused, which is no error to show. */
const DROPPED_SILENTLY = new Set<PersonInput['kind']>(['move', 'button', 'wheel', 'key', 'compose'])

/** Sends the person's input from the live view to the page. */
export interface PageInput {
  send(input: PersonInput): void
  /** Puts the page's selection on the person's own clipboard. */
  copy(options: { cut: boolean }): void
}

function pageInputOf(runId: string): PageInput {
  const inputs = new InputQueue(async (input) => {
    await call('view.input', { runId, input }).catch(
      (error: unknown) => DROPPED_SILENTLY.has(input.kind) || showError(error),
    )
  })

  async function copy(cut: boolean): Promise<void> {
    const { text } = await call('view.copy', { runId, cut })
    if (text) await navigator.clipboard.writeText(text)
  }

  return { send: (input) => inputs.send(input), copy: ({ cut }) => void copy(cut).catch(showError) }
}

/** Null unless the person drives, so no part of the view can send anything at another time. */
export function usePageInput(runId: string, personDrives: boolean): PageInput | null {
  return useMemo(() => (personDrives ? pageInputOf(runId) : null), [runId, personDrives])
}
