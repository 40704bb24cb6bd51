import type { z } from 'zod'

/** What the schema makes of a form's values. Otherwise it throws the first complaint, as a sentence for the person. */
export function checked<Schema extends z.ZodType>(schema: Schema, values: z.input<Schema>): z.output<Schema> {
  const { success, data, error } = schema.safeParse(values)
  if (success) return data
  throw new Error(error.issues[0]?.message)
}
