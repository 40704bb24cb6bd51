import { Bell } from 'lucide-react'
import type { TellStep } from '#shared/model/steps/tell'
import { TemplateField } from '../fields/template-field.tsx'
import type { StepEditor } from './editor.ts'

export const tellEditor: StepEditor<TellStep> = {
  icon: () => Bell,
  newSteps: [
    {
      key: 'tell',
      label: 'Tell me',
      hint: 'Sends you a notification, and goes on. To watch a value, put this step inside an If.',
      blank: (id) => ({ id, kind: 'tell', message: '' }),
    },
  ],
  Fields: ({ step, scope, onChange }) => (
    <TemplateField
      label="Message"
      hint="It can hold what the routine has read."
      rows={2}
      scope={scope}
      value={step.message}
      onChange={(message) => onChange({ ...step, message })}
    />
  ),
  whatIsMissing: ({ message }) => !message.trim() && 'Enter the message.',
}
