import { useMemo } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { showError } from '#renderer/ui/feedback/errors.ts'
import type { PersonInput } from '#shared/model/view'
import { InputLine } from './input-line.ts'

/** These trail every hand-back and every closing tab, and losing them then is no news to the person. */
const UNREMARKED = new Set<PersonInput['kind']>(['move', 'button', 'wheel', 'key', 'compose'])

/** The way from the view to the page. */
export interface Line {
  send(input: PersonInput): void
  /** Puts the page's selection on the person's own clipboard. */
  copy(options: { cut: boolean }): void
}

function openLine(runId: string): Line {
  const inputs = new InputLine(async (input) => {
    await call('view.input', { runId, input }).catch((error: unknown) => UNREMARKED.has(input.kind) || showError(error))
  })

  async function copy(cut: boolean): Promise<void> {
    const { text } = await call('view.copy', { runId, cut })
    if (text) await navigator.clipboard.writeText(text)
  }

  return { send: (input) => inputs.send(input), copy: ({ cut }) => void copy(cut).catch(showError) }
}

/** Null unless the person drives, so no part of the view can send anything at another time. */
export function useInputLine(runId: string, personDrives: boolean): Line | null {
  return useMemo(() => (personDrives ? openLine(runId) : null), [runId, personDrives])
}
