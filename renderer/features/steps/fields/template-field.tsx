import { Columns3, Ellipsis, Tag } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { asName } from '#renderer/features/inputs/parameter-fields.tsx'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu, type MenuItem } from '#renderer/ui/controls/menu.tsx'
import { Field } from '#renderer/ui/forms/field.tsx'
import { TextField, type TextFieldProps } from '#renderer/ui/forms/text-field.tsx'
import { isEnter } from '#renderer/ui/keys.ts'
import { ChipBox, type ChipBoxHandle, type ChipBoxProps } from './chip-box.tsx'
import styles from './fields.module.css'
import { asColumn, fieldsOfKnown, type KnownValue, mayHaveColumns, referenceTo, type Scope } from './scope.ts'

/** A box for text, with a menu that puts a value in at the caret. */
export function TemplateInput({ scope, ...rest }: ChipBoxProps & { scope: Pick<Scope, 'values'> }): ReactNode {
  const box = useRef<ChipBoxHandle>(null)
  // The value of which a column is being named.
  const [owner, setOwner] = useState<string>()
  const insert = (name: string, column?: string): void => box.current?.insert(referenceTo(name, column))

  function insertColumn(name: string, heading: string): void {
    setOwner(undefined)
    const column = asColumn(heading).trim()
    if (column) insert(name, column)
  }

  const itemsFor = (known: KnownValue): (MenuItem | false)[] => [
    { label: known.name, icon: Tag, onChoose: () => insert(known.name) },
    ...fieldsOfKnown(known).map((column) => ({
      label: `${column} of ${known.name}`,
      icon: Columns3,
      onChoose: () => insert(known.name, column),
    })),
    mayHaveColumns(known) && {
      label: `Name a column of ${known.name}…`,
      icon: Ellipsis,
      onChoose: () => setOwner(known.name),
    },
  ]

  return (
    <div className={styles.template}>
      <ChipBox {...rest} ref={box} />
      {scope.values.length > 0 && (
        <Menu items={scope.values.flatMap(itemsFor)}>
          <IconButton label="Insert a value" icon={Tag} />
        </Menu>
      )}
      {owner && (
        <input
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- It follows the choice in the menu.
          autoFocus
          aria-label={`Column of ${owner}`}
          placeholder="Its heading, then Enter"
          onBlur={({ target }) => insertColumn(owner, target.value)}
          onKeyDown={(event) => {
            if (!isEnter(event)) return
            event.preventDefault()
            event.currentTarget.blur()
          }}
        />
      )}
    </div>
  )
}

/** A step's field for text that can use the values which are known at that step. */
export function TemplateField({ label, hint, ...rest }: TextFieldProps & { scope: Pick<Scope, 'values'> }): ReactNode {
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
