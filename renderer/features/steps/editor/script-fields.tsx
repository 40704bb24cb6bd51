import type { ReactNode } from 'react'
import { Field } from '#renderer/ui/forms/field.tsx'
import styles from '#renderer/ui/layout/code.module.css'
import { SCRIPT_SECONDS, type ScriptStep } from '#shared/model/steps/script'

export function ScriptFields({
  step,
  onChange,
}: {
  step: ScriptStep
  onChange: (step: ScriptStep) => void
}): ReactNode {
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
      <Field label="Time limit, in seconds">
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
    </>
  )
}
