import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { asName } from '#renderer/features/inputs/parameter-fields.tsx'
import { Choice, Field } from '#renderer/ui/forms/field.tsx'
import { NameField } from '#renderer/ui/forms/name-field.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { type Description, labelOf } from '#shared/model/descriptions'
import type { Step } from '#shared/model/steps'
import type { SignInStep } from '#shared/model/steps/sign-in'
import { ActionFields } from './action-fields.tsx'
import { ScriptFields } from './script-fields.tsx'

interface FieldsProps<Edited extends Step> {
  step: Edited
  /** Those of the routine's steps, from which an extract may read. */
  targets: Description[]
  onChange: (step: Step) => void
}

function ExtractFields({ step, targets, onChange }: FieldsProps<Extract<Step, { kind: 'extract' }>>): ReactNode {
  const sources = new Map([...targets, ...(step.target ? [step.target] : [])].map((each) => [labelOf(each), each]))
  return (
    <>
      <Field stacked label="Take">
        {(control) => (
          <Choice
            {...control}
            value={step.format}
            labels={{ text: 'Text', table: 'A table' }}
            onChange={(format) => onChange({ ...step, format })}
          />
        )}
      </Field>
      <Field stacked label="From">
        {(control) => (
          <select
            {...control}
            value={step.target ? labelOf(step.target) : ''}
            onChange={(event) => onChange({ ...step, target: sources.get(event.target.value) })}
          >
            <option value="">the page</option>
            {[...sources.keys()].map((label) => (
              <option key={label} value={label}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <TextField
        label="Name in the result"
        placeholder="Such as invoices"
        value={step.as}
        onChange={(as) => onChange({ ...step, as: asName(as) })}
      />
    </>
  )
}

function SignInFields({ step, onChange }: Omit<FieldsProps<SignInStep>, 'targets'>): ReactNode {
  const accounts = useQuery('accounts.list', {}).data
  return (
    <>
      <NameField
        label="Account"
        none={step.user ? 'That of the user who made the routine' : 'The only one that the site has'}
        among={accounts ?? []}
        value={step.credential}
        onChange={(credential) => onChange({ ...step, credential, user: undefined })}
      />
      {accounts?.length === 0 && <p>Until you add an account, the run asks you to sign in.</p>}
    </>
  )
}

export function StepFields({ step, targets, onChange }: FieldsProps<Step>): ReactNode {
  switch (step.kind) {
    case 'action':
      return <ActionFields value={step} onChange={onChange} />
    case 'extract':
      return <ExtractFields step={step} targets={targets} onChange={onChange} />
    case 'sign_in':
      return <SignInFields step={step} onChange={onChange} />
    case 'goal':
      return <TextField label="Goal" rows={3} value={step.goal} onChange={(goal) => onChange({ ...step, goal })} />
    case 'script':
      return <ScriptFields step={step} onChange={onChange} />
    case 'person':
      return (
        <TextField label="Task" rows={3} value={step.reason} onChange={(reason) => onChange({ ...step, reason })} />
      )
    default:
      return null
    case 'check':
      return (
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
          <TextField label="Text" value={step.text} onChange={(text) => onChange({ ...step, text })} />
        </>
      )
  }
}
