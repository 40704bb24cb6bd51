import { useState } from 'react'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import type { Procedure, Routine } from '#shared/model/routines'
import { type Draft, setDraft, useDrafts } from './drafts.ts'

export interface Edits {
  /** Absent while nothing is unsaved. */
  draft: Draft | undefined
  change: (procedure: Procedure) => void
  undo: (() => void) | undefined
  discard: () => void
  save: () => Promise<void>
}

export function useEdits(routine: Routine): Edits {
  const draft = useDrafts((drafts) => drafts[routine.id])
  const [earlier, setEarlier] = useState<(Draft | undefined)[]>([])

  function change(procedure: Procedure): void {
    if (JSON.stringify(procedure) === JSON.stringify((draft ?? routine).procedure)) return
    setEarlier([...earlier, draft])
    setDraft(routine.id, { base: draft?.base ?? routine.version, procedure })
  }

  function undo(): void {
    setDraft(routine.id, earlier.at(-1))
    setEarlier(earlier.slice(0, -1))
  }

  function discard(): void {
    setDraft(routine.id, undefined)
    setEarlier([])
  }

  /** On top of the version that is on show, of which the operator has been told if it is not the draft's own. */
  async function save(): Promise<void> {
    if (!draft) return
    await callWithVault('routines.update', { routine: routine.id, base: routine.version, procedure: draft.procedure })
    discard()
  }

  return { draft, change, undo: earlier.length > 0 ? undo : undefined, discard, save }
}
