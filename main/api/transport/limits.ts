import { LARGEST_MESSAGE_MB, MB, megabytesFor } from '#main/base/loopback/sockets'
import type { CommandName } from '#shared/commands'
import { MAX_ROUTINE_FILE_CHARACTERS } from '#shared/commands/routines'
import { MAX_IMPORT_BYTES } from '#shared/model/accounts'
import { MAX_BATCH_BYTES } from '#shared/model/batches'

/** Every command that works through the engine holds one, and many may wait in the queue. */
export const MOST_ENGINE_SOCKETS = 256

// For one connection. A view has one pointer move and one frame under way at a time, and so stays far below them.
export const MESSAGES_A_SECOND = 2000
export const MOST_UNANSWERED = 5000
export const MOST_STREAMS = 64
/** Answers that a client has asked for and does not read. */
export const MOST_UNREAD_BYTES = 256 * MB

const USUAL_MB = 1
const CARRY_A_FILE: ReadonlyMap<string, number> = new Map<CommandName, number>([
  ['view.input', LARGEST_MESSAGE_MB],
  ['credentials.previewImport', megabytesFor(MAX_IMPORT_BYTES)],
  ['credentials.import', megabytesFor(MAX_IMPORT_BYTES)],
  ['routines.import', megabytesFor(MAX_ROUTINE_FILE_CHARACTERS)],
  ['batches.preview', megabytesFor(MAX_BATCH_BYTES)],
  ['batches.start', megabytesFor(MAX_BATCH_BYTES)],
])

/** How large a request for this command may be. */
export const megabytesOf = (name: string): number => CARRY_A_FILE.get(name) ?? USUAL_MB

export const refusalOfSize = (megabytes: number): string => `This request may hold at most ${megabytes} MB.`
