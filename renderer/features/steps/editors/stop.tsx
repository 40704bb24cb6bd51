import { OctagonX } from 'lucide-react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import type { StopStep } from '#shared/model/steps/stop'
import { TemplateField } from '../fields/template-field.tsx'
import type { StepEditor } from './editor.ts'

export const stopEditor: StepEditor<StopStep> = {
  icon: () => OctagonX,
  newSteps: [
    {
      key: 'stop',
      label: 'Stop',
      hint: 'The routine ends here. Put this step inside an If.',
      blank: (id) => ({ id, kind: 'stop', outcome: 'succeeded' }),
    },
  ],
  Fields: ({ step, scope, onChange }) => (
    <>
      <Field stacked label="It ends as">
        {(control) => (
          <Choice
            {...control}
            value={step.outcome}
            labels={{ succeeded: 'Done', unconfirmed: 'Unconfirmed', failed: 'Failed' }}
            onChange={(outcome) => onChange({ ...step, outcome })}
          />
        )}
      </Field>
      <TemplateField
        label="Message"
        hint="The run shows it as the reason."
        placeholder="Optional"
        scope={scope}
        value={step.message ?? ''}
        onChange={(message) => onChange({ ...step, message: message.trimStart() || undefined })}
      />
    </>
  ),
}
