import { SquareCode } from 'lucide-react'
import type { ReactNode } from 'react'
import { Field } from '#renderer/ui/forms/field.tsx'
import { Code } from '#renderer/ui/layout/code.tsx'
import styles from '#renderer/ui/layout/code.module.css'
import { SCRIPT_SECONDS, type ScriptStep } from '#shared/model/steps/script'
import { ValueNameField } from '../fields/template-field.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

function Fields({ step, onChange }: FieldsProps<ScriptStep>): ReactNode {
  return (
    <>
      <Field stacked label="Code" hint="It has page, context and helpers. Inputs are in helpers.params.">
        {(control) => (
          <textarea
            {...control}
            className={styles.editor}
            rows={10}
            spellCheck={false}
            placeholder="return await page.title()"
            value={step.code}
            onChange={(event) => onChange({ ...step, code: event.target.value })}
          />
        )}
      </Field>
      <Field stacked label="Time limit, in seconds">
        {(control) => (
          <input
            {...control}
            type="number"
            min={1}
            placeholder={String(SCRIPT_SECONDS)}
            value={step.maxSeconds ?? ''}
            onChange={(event) => onChange({ ...step, maxSeconds: event.target.valueAsNumber || undefined })}
          />
        )}
      </Field>
      <ValueNameField
        label="Keep its output as"
        hint="Later steps can then use it."
        placeholder="Optional"
        value={step.as ?? ''}
        onChange={(as) => onChange({ ...step, as: as || undefined })}
      />
    </>
  )
}

export const scriptEditor: StepEditor<ScriptStep> = {
  icon: () => SquareCode,
  newSteps: [
    {
      key: 'script',
      label: 'A script',
      hint: 'Playwright code, in a sandbox. What it returns is the step’s output.',
      blank: (id) => ({ id, kind: 'script', code: '' }),
    },
  ],
  Fields,
  whatIsMissing: ({ code }) => !code.trim() && 'Enter the code.',
  Details: ({ step }) => <Code numbered>{step.code}</Code>,
}
