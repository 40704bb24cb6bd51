import { Braces, Columns3, Ellipsis } from 'lucide-react'
import { type ComponentProps, type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import { asName } from '#renderer/features/inputs/parameter-fields.tsx'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu, type MenuItem } from '#renderer/ui/controls/menu.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { TextField, type TextFieldProps } from '#renderer/ui/forms/text-field.tsx'
import styles from './fields.module.css'
import { fieldsOfKnown, type KnownValue, mayHaveColumns, referenceTo, type Scope } from './scope.ts'

interface TemplateInputProps extends Pick<ComponentProps<'input'>, 'id' | 'placeholder' | 'aria-label'> {
  scope: Scope
  rows?: number
  value: string
  onChange: (value: string) => void
}

/** A box for text, with a menu that puts a `{{value}}` in at the caret. */
export function TemplateInput({ scope, rows, value, onChange, ...rest }: TemplateInputProps): ReactNode {
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null)
  const Box = rows ? 'textarea' : 'input'

  function insert(text: string, caretFromEnd = 0): void {
    const start = box.current?.selectionStart ?? value.length
    const end = box.current?.selectionEnd ?? start
    const caret = start + text.length - caretFromEnd
    flushSync(() => onChange(value.slice(0, start) + text + value.slice(end)))
    box.current?.focus()
    box.current?.setSelectionRange(caret, caret)
  }

  const itemsFor = (known: KnownValue): (MenuItem | false)[] => [
    { label: known.name, icon: Braces, onChoose: () => insert(referenceTo(known.name)) },
    ...fieldsOfKnown(known).map((column) => ({
      label: `${column} of ${known.name}`,
      icon: Columns3,
      onChoose: () => insert(referenceTo(known.name, column)),
    })),
    mayHaveColumns(known) && {
      label: `Name a column of ${known.name}…`,
      icon: Ellipsis,
      onChoose: () => insert(referenceTo(known.name, ''), '}}'.length),
    },
  ]

  return (
    <div className={styles.template}>
      <Box {...rest} ref={box} rows={rows} value={value} onChange={(event) => onChange(event.target.value)} />
      {scope.values.length > 0 && (
        <Menu items={scope.values.flatMap(itemsFor)}>
          <IconButton label="Insert a value" icon={Braces} />
        </Menu>
      )}
    </div>
  )
}

/** A step's field for text that can use the values which are known at that step. */
export function TemplateField({ label, hint, ...rest }: TextFieldProps & { scope: Scope }): ReactNode {
  return (
    <Field stacked label={label} hint={hint}>
      {(control) => <TemplateInput {...control} {...rest} />}
    </Field>
  )
}

/** The name that a step gives to a value. */
export function ValueNameField({ onChange, ...rest }: TextFieldProps): ReactNode {
  return <TextField {...rest} onChange={(typed) => onChange(asName(typed))} />
}
