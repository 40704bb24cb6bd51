import { Hand } from 'lucide-react'
import type { PersonStep } from '#shared/model/steps/person'
import { TemplateField } from '../fields/template-field.tsx'
import type { StepEditor } from './editor.ts'

export const personEditor: StepEditor<PersonStep> = {
  icon: () => Hand,
  newSteps: [
    {
      key: 'person',
      label: 'A task for me',
      hint: 'The run calls you, and waits.',
      blank: (id) => ({ id, kind: 'person', reason: '' }),
    },
  ],
  Fields: ({ step, scope, onChange }) => (
    <TemplateField
      label="Task"
      rows={3}
      scope={scope}
      value={step.reason}
      onChange={(reason) => onChange({ ...step, reason })}
    />
  ),
  whatIsMissing: ({ reason }) => !reason.trim() && 'Say what is to be done.',
}
