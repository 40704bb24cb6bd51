import { FileSearch } from 'lucide-react'
import type { ReactNode } from 'react'
import { type LabelledValue, nameForLabel } from '#shared/model/pdfs'
import type { ReadPdfStep } from '#shared/model/steps/read-pdf'
import { FileField } from '../fields/file-field.tsx'
import { PdfValues } from '../fields/pdf-values.tsx'
import { freeName } from '../fields/scope.ts'
import { TemplateField, ValueNameField } from '../fields/template-field.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

function Fields({ step, scope, onChange }: FieldsProps<ReadPdfStep>): ReactNode {
  const nameFor = (label = ''): string => freeName(scope, nameForLabel(label))

  function pick({ label, where, which, hasDigits }: LabelledValue): void {
    const isOwnName = step.as !== '' && step.as !== nameFor(step.label)
    onChange({ ...step, label, where, which, hasDigits, as: isOwnName ? step.as : nameFor(label) })
  }

  return (
    <>
      <FileField
        takesLastDownload
        label="PDF"
        scope={scope}
        value={step.file}
        onChange={(file) => onChange({ ...step, file })}
      />
      <PdfValues routineId={scope.routineId} chosen={step} onPick={pick} />
      <TemplateField
        label="Label of the value"
        hint="Leave it empty to read all the text."
        placeholder="Such as Total"
        scope={scope}
        value={step.label ?? ''}
        onChange={(label) =>
          onChange({
            ...step,
            label: label.trimStart() || undefined,
            where: undefined,
            which: undefined,
            hasDigits: undefined,
          })
        }
      />
      <ValueNameField
        label="Name of the value"
        placeholder="Such as total"
        value={step.as}
        onChange={(as) => onChange({ ...step, as })}
      />
    </>
  )
}

export const readPdfEditor: StepEditor<ReadPdfStep> = {
  icon: () => FileSearch,
  newSteps: [
    {
      key: 'read_pdf',
      label: 'Read a value in a PDF',
      hint: 'Finds it by its label in the last download, for later steps to use.',
      blank: (id) => ({ id, kind: 'read_pdf', as: '' }),
    },
  ],
  Fields,
  whatIsMissing: ({ as }) => !as && 'Pick a value, or name it.',
}
