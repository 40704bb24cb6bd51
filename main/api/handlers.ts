import type { CommandName, OutputOf, ParsedInputOf, StreamName } from '#shared/commands'
import type { Access } from './tokens.ts'

/** The connection that a request came over. */
export interface Caller extends Access {
  /** Aborts when it closes. It is the same for all of its requests, and so stands for the connection. */
  gone: AbortSignal
  /** Aborts when nobody waits for this answer any more: the call was cancelled, or the connection has closed. */
  unwanted: AbortSignal
}

/** A command with nothing to say returns nothing, and null is sent. */
type Result<Name extends CommandName> = OutputOf<Name> extends null ? void : OutputOf<Name>

/** A handler for every entry of `shared/commands.ts`. */
export interface Handlers {
  commands: {
    [Name in CommandName]: (input: ParsedInputOf<Name>, caller: Caller) => Result<Name> | Promise<Result<Name>>
  }
  streams: {
    [Name in StreamName]: (input: ParsedInputOf<Name>, signal: AbortSignal) => AsyncIterable<OutputOf<Name>>
  }
}
