import { z } from 'zod'
import { ErrorKind } from '../errors.ts'

/** A two-way line of JSON values between a client and the engine: Electron's IPC, or a WebSocket. */
export interface Channel {
  send(message: unknown): void
  /** Called once. `onClose` fires once, whichever side closed. */
  listen(onMessage: (message: unknown) => void, onClose: () => void): void
  close(): void
}

const id = z.int()

/** `call` and `next` each get one reply. `open` starts a stream and counts as its first `next`. `close` ends a stream, or cancels a call. */
export const ClientMessage = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['call', 'open']), id, name: z.string(), input: z.unknown() }),
  z.object({ kind: z.enum(['next', 'close']), id }),
])
export type ClientMessage = z.infer<typeof ClientMessage>

export const EngineMessage = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('value'), id, value: z.unknown() }),
  z.object({ kind: z.literal('end'), id }),
  z.object({ kind: z.literal('error'), id, errorKind: ErrorKind, message: z.string() }),
])
export type EngineMessage = z.infer<typeof EngineMessage>
