import { type ServerOptions, WebSocket } from 'ws'
import { MAX_UPLOAD_BYTES } from '#shared/model/view'

export const MB = 2 ** 20
/** The close code for a message that is past a limit. */
export const TOO_BIG = 1009

/** The whole megabytes that hold a file of this size in base64, with room for the rest of its message. */
export const megabytesFor = (fileBytes: number): number => Math.ceil((fileBytes * 4) / 3 / MB) + 1

export const LARGEST_MESSAGE_MB = megabytesFor(MAX_UPLOAD_BYTES)

/** `ws` hangs up on a message that is too large without saying what the limit is. */
class ExplainingSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    super.close(code, code === TOO_BIG ? (reason ?? `A message may hold at most ${LARGEST_MESSAGE_MB} MB.`) : reason)
  }
}

/** For every WebSocket server of ours. */
export const SOCKET_OPTIONS = {
  maxPayload: LARGEST_MESSAGE_MB * MB,
  WebSocket: ExplainingSocket as typeof WebSocket,
} satisfies ServerOptions
