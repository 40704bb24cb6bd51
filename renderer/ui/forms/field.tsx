import { RadioGroup, Switch } from 'radix-ui'
import { type ComponentProps, type ReactNode, useId } from 'react'
import { Explained } from '../feedback/explained.tsx'
import styles from './field.module.css'

/** What ties a control to the label and the hint of its field. */
export interface ControlProps {
  id: string
  'aria-labelledby': string
  'aria-describedby': string
  'aria-invalid': boolean
}

interface FieldProps {
  label: string
  hint?: ReactNode
  /** Shown in place of the hint. */
  error?: string | null
  /** For a dialog: the label above the control, and the hint below it. */
  stacked?: boolean
  children: (control: ControlProps) => ReactNode
}

/** A row with a label and a hint on the left, and one control on the right. */
export function Field({ label, hint, error, stacked, children }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div className={stacked ? styles.stacked : styles.field}>
      <div>
        <label id={`${id}-label`} htmlFor={id}>
          {label}
        </label>
        <p id={`${id}-hint`} role={error ? 'alert' : undefined}>
          {error ? <Explained>{error}</Explained> : hint}
        </p>
      </div>
      <div className={styles.control}>
        {children({
          id,
          'aria-labelledby': `${id}-label`,
          'aria-describedby': `${id}-hint`,
          'aria-invalid': Boolean(error),
        })}
      </div>
    </div>
  )
}

export function FieldGroup({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.group}>{children}</div>
}

interface ChoiceProps<Value extends string> extends ControlProps {
  value: Value
  labels: Record<Value, string>
  onChange: (value: Value) => void
}

export function Choice<Value extends string>({ labels, onChange, ...rest }: ChoiceProps<Value>): ReactNode {
  return (
    <RadioGroup.Root className={styles.choice} onValueChange={(value) => onChange(value as Value)} {...rest}>
      {Object.entries<string>(labels).map(([value, label]) => (
        <RadioGroup.Item key={value} value={value}>
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  )
}

export function Toggle(props: ComponentProps<typeof Switch.Root>): ReactNode {
  return (
    <Switch.Root className={styles.toggle} {...props}>
      <Switch.Thumb />
    </Switch.Root>
  )
}
