import { z } from 'zod'

export const LocalModelStatus = z.object({
  /** The model on Hugging Face, or the file's name. */
  title: z.string(),
  /** Where it is, or will be. */
  path: z.string(),
  bytes: z.int(),
  /** How much of it a download has brought so far. */
  receivedBytes: z.int(),
  isReady: z.boolean(),
})
export type LocalModelStatus = z.infer<typeof LocalModelStatus>

export function sizeInWords(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`
}
