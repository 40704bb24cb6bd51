import { z } from 'zod'
import type { Contract } from '../commands/contract.ts'

/** `default`, a Hugging Face model, or the whole path of a GGUF file. */
const named = z.object({ name: z.string().trim().min(1, 'Name the model').max(1000) })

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

export const localModelCommands = {
  /** Asks Hugging Face for the size of a model that is not here yet, and downloads nothing. */
  'localModel.status': { input: named, output: LocalModelStatus, unredacted: true },
} as const satisfies Record<string, Contract>

export const localModelStreams = {
  /** Following this is the yes. It downloads for as long as it is followed, and takes up where it was left. */
  'localModel.download': { input: named, output: LocalModelStatus, unredacted: true },
} as const satisfies Record<string, Contract>

export function sizeInWords(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`
}
