import type { ComponentProps, ReactNode } from 'react'
import type { z } from 'zod'

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  onSubmit: () => void
}

/** A form that checks its own fields and goes nowhere. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  return (
    <form
      noValidate
      autoComplete="off"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
      {...rest}
    />
  )
}

/** What the schema makes of a form's values. Otherwise it throws the first complaint, as a sentence for the person. */
export function checked<Schema extends z.ZodType>(schema: Schema, values: z.input<Schema>): z.output<Schema> {
  const { success, data, error } = schema.safeParse(values)
  if (success) return data
  throw new Error(error.issues[0]?.message)
}
