import type { z } from 'zod'

/** Returns undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Parses JSON that may hold a secret. Returns undefined if it is invalid, since the parser's error would quote it. */
export function parseQuietly<Data>(text: string, schema: z.ZodType<Data>): Data | undefined {
  try {
    return schema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}
