import type { z } from 'zod'

/** JSON that may hold a secret. Undefined when it does not fit. The parser's own error would quote it. */
export function parseQuietly<Data>(text: string, schema: z.ZodType<Data>): Data | undefined {
  try {
    return schema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}
