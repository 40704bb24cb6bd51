import { FolderInput } from 'lucide-react'
import type { ReactNode } from 'react'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import type { KeepFileStep } from '#shared/model/steps/keep-file'
import { FileField } from '../fields/file-field.tsx'
import { FolderField } from '../fields/folder-field.tsx'
import { TemplateField, ValueNameField } from '../fields/template-field.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

function Fields({ step, scope, onChange }: FieldsProps<KeepFileStep>): ReactNode {
  return (
    <>
      <FileField
        takesLastDownload
        label="File"
        scope={scope}
        value={step.file}
        onChange={(file) => onChange({ ...step, file })}
      />
      <Field stacked label="Keep it">
        {(control) => (
          <Choice
            {...control}
            value={step.stays ? 'run' : 'folder'}
            labels={{ folder: 'In a folder', run: 'With the run’s downloads' }}
            onChange={(where) =>
              onChange({ ...step, stays: where === 'run' || undefined, folder: undefined, fileName: undefined })
            }
          />
        )}
      </Field>
      {!step.stays && (
        <>
          <FolderField scope={scope} value={step.folder} onChange={(folder) => onChange({ ...step, folder })} />
          <TemplateField
            label="Name of the file"
            hint="Its ending, such as .pdf, is kept. No other file is overwritten."
            placeholder="As the site names it"
            scope={scope}
            value={step.fileName ?? ''}
            onChange={(name) => onChange({ ...step, fileName: name.trimStart() || undefined })}
          />
        </>
      )}
      <ValueNameField
        label="Name for later steps"
        hint="Needed only to upload it, or to write down where it is."
        placeholder={step.stays ? 'Such as invoice' : 'Optional'}
        value={step.as ?? ''}
        onChange={(as) => onChange({ ...step, as: as || undefined })}
      />
    </>
  )
}

export const keepFileEditor: StepEditor<KeepFileStep> = {
  icon: () => FolderInput,
  newSteps: [
    {
      key: 'keep_file',
      label: 'Name and keep a file',
      hint: 'Gives the last download a folder and a name.',
      blank: (id) => ({ id, kind: 'keep_file' }),
    },
  ],
  Fields,
  whatIsMissing: ({ stays, as }) => stays && !as && 'Give it a name for later steps.',
  texts: ({ fileName }) => [fileName],
}
