import { SkipForward } from 'lucide-react'
import type { SkipStep } from '#shared/model/steps/skip'
import { TemplateField } from '../fields/template-field.tsx'
import type { StepEditor } from './editor.ts'

export const skipEditor: StepEditor<SkipStep> = {
  icon: () => SkipForward,
  newSteps: [
    {
      key: 'skip',
      label: 'Skip this item',
      hint: 'The routine goes on with the next item. Put this step inside an If.',
      blank: (id) => ({ id, kind: 'skip' }),
      isOffered: ({ holders }) => holders.some(({ kind }) => kind === 'for_each'),
    },
  ],
  Fields: ({ step, scope, onChange }) => (
    <TemplateField
      label="Reason"
      hint="The run shows it beside the item."
      placeholder="Optional"
      scope={scope}
      value={step.reason ?? ''}
      onChange={(reason) => onChange({ ...step, reason: reason.trimStart() || undefined })}
    />
  ),
}
