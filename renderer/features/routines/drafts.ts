import { useState } from 'react'
import { z } from 'zod'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { Procedure, type Routine } from '#shared/model/routines'

const Draft = z.object({ base: z.int(), procedure: Procedure })
type Draft = z.infer<typeof Draft>

const Drafts = z.record(z.string(), Draft.optional().catch(undefined))
type Drafts = z.infer<typeof Drafts>

/** Unsaved edits, by routine. They outlive their screen and the window itself. */
export const useDrafts = create<Drafts>()(
  persist(() => ({}), { name: 'routine-drafts', version: 1, merge: (stored) => Drafts.safeParse(stored).data ?? {} }),
)

export function setDraft(routineId: string, draft: Draft | undefined): void {
  useDrafts.setState({ [routineId]: draft })
}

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
