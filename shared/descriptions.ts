import { z } from 'zod'

/** A target, by the several signals that find it again. Its texts may hold `{{parameters}}`. */
export const Description = z.object({
  role: z.string(),
  name: z.string(),
  /** The texts that tell its row from the others, if it is in a list or a table. */
  row: z.array(z.string()).optional(),
})
export type Description = z.infer<typeof Description>

/** For sentences: `the link "Edit" in the row for Acme`. */
export function labelOf({ role, name, row }: Description): string {
  return `the ${role} "${name}"${row?.[0] ? ` in the row for ${row[0]}` : ''}`
}
