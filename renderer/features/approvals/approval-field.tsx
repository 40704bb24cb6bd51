import type { ReactNode } from 'react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import type { ApprovalMode } from '#shared/model/approvals'

const LABELS: Record<ApprovalMode, string> = { ask: 'Before changes', step: 'Every step', all: 'Never' }

const HINTS: Record<ApprovalMode, string> = {
  ask: 'Before a change that you have not taught or allowed, even a Save. Reading never asks.',
  step: 'Before every click, key and choice.',
  all: 'It may save, pay, send and delete without asking.',
}

interface ApprovalFieldProps {
  value: ApprovalMode
  onChange: (mode: ApprovalMode) => void
  stacked?: boolean
}

export function ApprovalField({ value, onChange, stacked = true }: ApprovalFieldProps): ReactNode {
  return (
    <Field stacked={stacked} label="Ask for my approval" hint={HINTS[value]}>
      {(control) => <Choice {...control} value={value} labels={LABELS} onChange={onChange} />}
    </Field>
  )
}
