import { SearchCheck } from 'lucide-react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import type { CheckStep } from '#shared/model/steps/check'
import { TemplateField } from '../fields/template-field.tsx'
import type { StepEditor } from './editor.ts'

export const checkEditor: StepEditor<CheckStep> = {
  icon: () => SearchCheck,
  newSteps: [
    {
      key: 'check',
      label: 'Check the page',
      hint: 'The run fails unless the page is as you expect.',
      blank: (id) => ({ id, kind: 'check', text: '', shown: true }),
    },
  ],
  Fields: ({ step, scope, onChange }) => (
    <>
      <Field stacked label="The page must">
        {(control) => (
          <Choice
            {...control}
            value={step.shown ? 'show' : 'lack'}
            labels={{ show: 'Show', lack: 'Not show' }}
            onChange={(must) => onChange({ ...step, shown: must === 'show' })}
          />
        )}
      </Field>
      <TemplateField label="Text" scope={scope} value={step.text} onChange={(text) => onChange({ ...step, text })} />
    </>
  ),
  whatIsMissing: ({ text }) => !text.trim() && 'Enter the text to look for.',
  texts: ({ text }) => [text],
}
