import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import type { Parameter } from '#shared/model/routines'
import type { CallStep } from '#shared/model/steps/call'
import { findNamed } from '#shared/text/names'
import { isSameName, referenceTo } from '../fields/scope.ts'
import { TemplateField, ValueNameField } from '../fields/template-field.tsx'
import { Templated } from '../templated.tsx'
import type { FieldsProps, StepEditor } from './editor.ts'

/** An empty field gives nothing, and the input then takes its default. */
function InputField({ input, step, scope, onChange }: FieldsProps<CallStep> & { input: Parameter }): ReactNode {
  const given = Object.entries(step.inputs)
  const value = given.find(([name]) => isSameName(name, input.name))?.[1] ?? ''
  const others = Object.fromEntries(given.filter(([name]) => !isSameName(name, input.name)))
  const give = (text: string): void => onChange({ ...step, inputs: text ? { ...others, [input.name]: text } : others })
  const needed = 'It must be given'
  if (!input.secret) {
    const placeholder = input.default === null ? needed : `Default: ${input.default || 'empty'}`
    return <TemplateField label={input.name} placeholder={placeholder} scope={scope} value={value} onChange={give} />
  }
  // A secret cannot be typed here, since a step's texts are stored and shown as they are.
  const secrets = scope.values.filter(({ isSecret }) => isSecret)
  return (
    <SelectField
      label={input.name}
      hint="It is secret, so it can come only from a secret input of this routine."
      options={[
        { value: '', label: input.default === null ? needed : 'Its default' },
        ...secrets.map(({ name }) => ({ value: referenceTo(name), label: name })),
      ]}
      value={value}
      onChange={give}
    />
  )
}

function Fields(props: FieldsProps<CallStep>): ReactNode {
  const { step, scope, onChange } = props
  const routines = useQuery('routines.list', {}).data?.filter(({ id }) => id !== scope.routineId)
  if (!routines) return null
  const called = findNamed(routines, step.routine)
  const options = routines.map(({ name }) => ({ value: name, label: name }))
  const none = { value: step.routine, label: step.routine ? `${step.routine} (not found)` : 'Choose…' }
  const inputs = called?.parameters ?? []
  // The other routine may have lost an input since, and only a field lets that be emptied.
  const lost = Object.keys(step.inputs).filter((given) => !inputs.some(({ name }) => isSameName(name, given)))
  function choose(routine: string): void {
    const taken = findNamed(routines ?? [], routine)?.parameters ?? []
    const kept = Object.entries(step.inputs).filter(([name]) => findNamed(taken, name))
    onChange({ ...step, routine, inputs: Object.fromEntries(kept) })
  }
  return (
    <>
      <SelectField
        label="Routine"
        hint={routines.length === 0 ? 'You have no other routine yet.' : called?.intent}
        options={called ? options : [none, ...options]}
        value={called?.name ?? step.routine}
        onChange={choose}
      />
      {[...inputs, ...lost.map((name): Parameter => ({ name, type: 'text', default: '' }))].map((input) => (
        <InputField key={input.name} {...props} input={input} />
      ))}
      <ValueNameField
        label="Keep its values as"
        hint="Later steps can then use what it has read and set."
        placeholder="Optional"
        value={step.as ?? ''}
        onChange={(as) => onChange({ ...step, as: as || undefined })}
      />
    </>
  )
}

export const callEditor: StepEditor<CallStep> = {
  icon: () => Workflow,
  newSteps: [
    {
      key: 'call',
      label: 'Run another routine',
      hint: 'It runs in the same browser, from its own start page.',
      blank: (id) => ({ id, kind: 'call', routine: '', inputs: {} }),
    },
  ],
  Fields,
  whatIsMissing: ({ routine }) => !routine && 'Choose the routine.',
  Note: ({ step }) =>
    Object.entries(step.inputs).map(([name, value]) => (
      <small key={name}>
        {name}: <Templated>{value}</Templated>
      </small>
    )),
  texts: ({ inputs }) => Object.values(inputs),
}
