import { z } from 'zod'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { Procedure } from '#shared/model/routines'

const Draft = z.object({ base: z.int(), procedure: Procedure })
export type Draft = z.infer<typeof Draft>

const Drafts = z.record(z.string(), Draft.optional().catch(undefined))
type Drafts = z.infer<typeof Drafts>

/** Unsaved edits, by routine. They outlive their screen and the window itself. */
export const useDrafts = create<Drafts>()(
  persist(() => ({}), { name: 'routine-drafts', version: 1, merge: (stored) => Drafts.safeParse(stored).data ?? {} }),
)

export function setDraft(routineId: string, draft: Draft | undefined): void {
  useDrafts.setState({ [routineId]: draft })
}
