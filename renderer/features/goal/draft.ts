import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { BrowserKind } from '#renderer/features/accounts/browser-field.tsx'
import { untilQuit } from '#renderer/ui/hooks/use-typed.ts'
import { explainIssues } from '#shared/errors'
import type { ApprovalMode } from '#shared/model/approvals'
import { type ResultSchema, WrittenSchema } from '#shared/model/results'
import type { RunRequest, Vision } from '#shared/model/runs'

interface Draft {
  goal: string
  url: string
  browser: BrowserKind
  approve: ApprovalMode
  vision: Vision
  allowedSites: string
  allowFiles: string[]
  writtenSchema: string
  fleet: RunRequest['fleet']
  /** Null is the choice to start signed out, and undefined no choice yet. */
  login: string | null | undefined
}

export const EMPTY_DRAFT: Draft = {
  goal: '',
  url: '',
  browser: 'hidden',
  approve: 'ask',
  vision: 'auto',
  allowedSites: '',
  allowFiles: [],
  writtenSchema: '',
  fleet: undefined,
  login: undefined,
}

/** The form outlives its screen, so that a visit to Settings loses nothing typed. */
export const useDraft = create<Draft>()(persist(() => EMPTY_DRAFT, { name: 'goal', storage: untilQuit() }))

export function readSchema(written: string): { schema?: ResultSchema; problem?: string } {
  if (written.trim() === '') return {}
  const { data, error } = WrittenSchema.safeParse(written)
  return error ? { problem: explainIssues(error) } : { schema: data }
}
