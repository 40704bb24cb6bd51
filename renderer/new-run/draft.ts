import { create } from 'zustand'
import type { ApprovalMode, Vision } from '#shared/runs'

interface Draft {
  goal: string
  url: string
  realWindow: boolean
  approve: ApprovalMode
  vision: Vision
}

export const EMPTY_DRAFT: Draft = { goal: '', url: '', realWindow: false, approve: 'ask', vision: 'auto' }

/** The form outlives its screen, so that a visit to Settings loses nothing typed. */
export const useDraft = create<Draft>(() => EMPTY_DRAFT)
